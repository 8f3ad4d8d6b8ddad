package dev.logcensus.cli.view;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.text.TextWidth;
import java.io.IOException;
import java.io.StringReader;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class RankingViewsTest {
  private static final LogType TYPE = new LogType("payments-of-the-shop", 5, false);
  private static final Statement FLOOD =
      Statement.literal(
          "org.springframework.web.servlet.mvc.support.DefaultHandlerExceptionResolver",
          Level.WARN,
          "支払いに失敗しました {} ".repeat(12),
          "org.springframework.web.HttpRequestMethodNotSupportedException");
  private static final Statement HOSTILE =
      Statement.literal("-2+3\033[2J", Level.INFO, "=HYPERLINK(\"x\",\"y\")\r\n\u202e", null);

  private final Summary summary = new Summary(0.01);

  RankingViewsTest() {
    summary.add(FLOOD, TYPE, 123_456_789, 9_876_543_210L);
    summary.add(HOSTILE, TYPE, 1000, 2000);
    summary.add(Statement.literal("a.B", Level.INFO, "Rare", null), TYPE, 7, 28);
    new RecoverableSummary(summary, new Faults()).addShed("a.B", Level.INFO, TYPE, 30, 90);
    summary.contexts().addDistinct(FLOOD, TYPE.name(), 5, "users", 42);
    summary.sources().add(FLOOD, new CodeLocation("com.shop.Ca\033rt", "add", "Cart.java", 42), 1);
    summary
        .variants()
        .add(
            FLOOD,
            Statement.of("a", Level.WARN, "\033[2J\n".repeat(90), null, Statement.Origin.MASKED, 1),
            1);
    summary.suppressions().markLimited(HOSTILE.id());
    summary.surges().add(HOSTILE.id(), new Surge(120, 10, 12, 5000));
  }

  @Test
  void noLineIsWiderThanTheScreenOrHoldsLogEscapes() {
    for (RankingView ranking :
        List.of(
            rank(Order.WEIGHT, null), rank(Order.SURGE, null), rank(Order.BYTES, RollUp.LOGGER))) {
      for (int width = 1; width < 420; width++) {
        Screen screen = new Screen(width, 50, true, true);
        for (String line :
            RankingText.of("JVM 1", ranking, List.of(new Sparklines().column()), screen)) {
          String plain = line.replaceAll("\033\\[\\d+m", "");
          assertThat(TextWidth.of(plain)).as(plain).isLessThanOrEqualTo(width);
          assertThat(plain).doesNotContain("\033", "\r", "\n", "\u202e");
        }
      }
    }
  }

  @Test
  void aNarrowScreenKeepsTheEssentialsAndGivesTheStatementALine() {
    List<String> lines =
        RankingText.of(
            "JVM 1", rank(Order.WEIGHT, null), List.of(), new Screen(80, 50, false, false));

    assertThat(lines.get(3))
        .containsPattern("% OF WEIGHT +EVENTS/S +EVENTS +BYTES +USERS +ID +LEVEL");
    assertThat(lines.get(4)).contains("12,345,679", "9.9 GB", "WARN");
    assertThat(lines.get(5)).startsWith("   支払いに失敗しました {}").contains("…  [HttpRequestMethod");
    assertThat(lines)
        .anyMatch(line -> line.endsWith("28 B  (other)"))
        .anyMatch(line -> line.startsWith("   logger org.spring"));
  }

  @Test
  void aPipeGetsEverythingOnOneLine() {
    assertThat(RankingText.of("JVM 1", rank(Order.WEIGHT, null), List.of(), Screen.PLAIN).get(4))
        .contains(FLOOD.hexId(), FLOOD.logger(), FLOOD.template(), FLOOD.exception(), TYPE.name());
  }

  @Test
  void surgeComesFirstWithItsFactorAndAnUnknownUserCountIsNoZero() {
    assertThat(RankingText.of("JVM 1", rank(Order.SURGE, null), List.of(), Screen.PLAIN).get(4))
        .containsPattern("^1 +12.0x +\\d\\d:\\d\\d:05 .* \\? +" + HOSTILE.hexId());
  }

  @Test
  void csvAddsUpAndHasItsHeadingsOnce() throws IOException {
    RankingCsv csv = new RankingCsv();
    List<CSVRecord> records =
        CSVFormat.RFC4180
            .builder()
            .setHeader()
            .get()
            .parse(new StringReader(csv.next(rank(Order.WEIGHT, null))))
            .getRecords();

    assertThat(records)
        .extracting(record -> record.get("id") + " " + record.get("events"))
        .containsExactly(
            FLOOD.hexId() + " 123456789", HOSTILE.hexId() + " 1000", "(other) 7", "(shed) 30");
    assertThat(records.get(0).get("distinct_users")).isEqualTo("1");
    assertThat(records.get(1).get("template")).isEqualTo("'=HYPERLINK(\"x\",\"y\")\\r\\n\\u202e");
    assertThat(csv.next(rank(Order.WEIGHT, null))).hasLineCount(4);
  }

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+1", "-1", "@SUM(A1)", "  =1", "＝1"})
  void csvDefusesFormulas(String text) {
    assertThat(Csv.line(List.of(text, "a;" + text, -1)))
        .isEqualTo("\"'%s\",\"a;'%s\",-1\n", text, text);
  }

  @Test
  void jsonAddsTheGroupsToTheReport() {
    JsonObject json =
        JsonParser.parseString(RankingJson.of(rank(Order.EVENTS, RollUp.TYPE), "PID"))
            .getAsJsonObject();

    assertThat(json.getAsJsonArray("statements")).hasSize(2);
    assertThat(json.getAsJsonArray("groups").get(0).getAsJsonObject().get("events"))
        .isEqualTo(json.get("events"));
  }

  @Test
  void aTrendShowsTheRateBetweenReadings() {
    Sparklines trends = new Sparklines();
    long millis = 0;
    for (int events : new int[] {5000, 0, 1, 400, 700}) {
      summary.add(HOSTILE, TYPE, events, events);
      millis += 2000;
      trends.add(
          new RankingView(
              "all",
              snapshot(millis),
              Query.top(Order.EVENTS, 9),
              new RankingView.ViewOptions(null, null, false)));
    }

    assertThat(trends.graph(HOSTILE.hexId())).isEqualTo("    ▁▂▅█");
    assertThat(trends.graph(FLOOD.hexId())).isEqualTo("    ▁▁▁▁");
  }

  @ParameterizedTest
  @CsvSource({
    "25,com.shop.payments.Gateway",
    "22,c.s.payments.Gateway",
    "13,c.s.p.Gateway",
    "12,Gateway",
    "5,Gate…"
  })
  void loggersLoseTheirPackagesFirst(int width, String shown) {
    assertThat(Abbreviations.logger("com.shop.payments.Gateway", width)).isEqualTo(shown);
  }

  private RankingView rank(Order by, RollUp key) {
    return new RankingView(
        "1m", snapshot(10_000), Query.top(by, 2), new RankingView.ViewOptions(key, null, false));
  }

  private Snapshot snapshot(long toMillis) {
    Part part = new Part(new Source("shop", "1", 1), 0, 0, 1, 0, toMillis, summary.totals().sum());
    return new Snapshot(List.of(part), summary);
  }
}
