package dev.logcensus.internal.report;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Window;
import java.io.StringReader;
import java.util.Map;
import java.util.Optional;
import java.util.Properties;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.xml.sax.InputSource;

class SilencingAdviceTest {
  @Test
  void thePageAdvisesALimitOrForMinedTextALevelButNeitherForAWarning() {
    TestCensus census = new TestCensus();
    census.log("shop.pay", WARN, "Declined");
    census.log("shop.pay.Card", INFO, "Charged");
    census.log("shop.pay", ERROR, "Failed");
    census.log("shop.payroll", INFO, "Paid");
    Snapshot all = census.engine.read(Window.ALL);

    String declined = Statement.literal("shop.pay", WARN, "Declined", null).hexId();
    assertThat(StatementAnswer.of("all", all, declined, "4242").text())
        .doesNotContain("logcensus limit", "level=");
    String charged = Statement.literal("shop.pay.Card", INFO, "Charged", null).hexId();
    assertThat(StatementAnswer.of("all", all, charged, "4242").text())
        .contains("logcensus limit 4242 " + charged.substring(0, 8) + " --rate 1/s")
        .doesNotContain("level=");
    JsonObject silence = StatementAnswer.of("all", all, declined).json().getAsJsonObject("silence");
    assertThat(silence.get("otherStatements").getAsInt()).isEqualTo(1);
    assertThat(silence.get("log4j2").getAsString())
        .isEqualTo("<Logger name=\"shop.pay\" level=\"ERROR\"/>");
    assertThat(silence.get("spring").getAsString()).isEqualTo("logging.level.shop.pay=ERROR");

    Statement mined = Statement.of("shop.pay", INFO, "Lost <*>", null, Statement.Origin.MASKED, 1);
    all.summary().add(mined, Rules.DEFAULT.classify("shop.pay", INFO), 1, 10);
    assertThat(StatementAnswer.of("all", all, mined.hexId()).text())
        .contains("hides: 1\n", "logging.level.shop.pay=WARN")
        .doesNotContain("logcensus limit");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a.Cart$Item", "a\"/><b c='&amp;", "a b=c:d\\e#", "订单", "C.[Tomcat].[/]"})
  void aNameComesBackAsItWas(String name) throws Exception {
    SilencingAdvice silencing = of(name).orElseThrow();
    for (String xml : new String[] {silencing.logback(), silencing.log4j2()}) {
      var parser = DocumentBuilderFactory.newInstance().newDocumentBuilder();
      var element = parser.parse(new InputSource(new StringReader(xml))).getDocumentElement();
      assertThat(element.getAttribute("name")).isEqualTo(name);
    }
    Properties properties = new Properties();
    properties.load(new StringReader(silencing.spring()));
    assertThat(properties).isEqualTo(Map.of("logging.level[" + name + "]", "WARN"));
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "shop.jobs.<*>.Runner",
        "shop.jobs.Job$$Lambda<*>",
        "shop.jobs.${a.b}",
        "shop.jobs.a\nb"
      })
  void aNameThatCannotBeWrittenGivesWayToItsParent(String name) {
    assertThat(of(name).orElseThrow().logger()).isEqualTo("shop.jobs");
  }

  @Test
  void theRootIsSilencedOnlyForItsOwnStatements() {
    assertThat(of("session-<*>")).isEmpty();
    assertThat(of("ROOT").orElseThrow().logback()).isEqualTo("<root level=\"WARN\">");
    assertThat(of("ROOT").orElseThrow().spring()).isEqualTo("logging.level.root=WARN");
  }

  private static Optional<SilencingAdvice> of(String logger) {
    return SilencingAdvice.of(Statement.literal(logger, INFO, "Text", null));
  }
}
