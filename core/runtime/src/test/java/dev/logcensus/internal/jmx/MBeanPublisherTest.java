package dev.logcensus.internal.jmx;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.google.gson.JsonObject;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.testkit.CensusProbe;
import java.nio.file.Path;
import java.util.List;
import javax.management.Attribute;
import javax.management.MBeanInfo;
import javax.management.MBeanOperationInfo;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;
import javax.management.openmbean.TabularData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class MBeanPublisherTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();
  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final MBeanPublisher publisher =
      MBeanPublisher.publish(server, new EngineBackend(census.engine));
  private final CensusProbe probe = new CensusProbe(server);

  @Test
  void reportsEveryEventLoggedBeforeTheCall() {
    census.log("nginx", INFO, "Upstream {} timed out", 27);
    census.log("db", ERROR, "Lost");

    JsonObject report = probe.report("ALL", " events", 1);
    assertThat(report.get("events").getAsLong()).isEqualTo(28);
    assertThat(report.getAsJsonObject("other").get("weight").getAsLong()).isEqualTo(100);
    assertThat(CensusProbe.rows(report).get(0).toString())
        .contains(
            "\"logger\":\"nginx\",\"level\":\"INFO\",\"type\":\"other\","
                + "\"template\":\"Upstream {} timed out\",\"literal\":true,\"exception\":null,"
                + "\"events\":27,\"bytes\":567,\"weight\":27,\"error\":0");
    assertThat(probe.attribute("Weight")).isEqualTo(127L);
    assertThat(probe.attribute("type=LogType,name=error", "Weight")).isEqualTo(100L);
    assertThat((String) probe.invoke("frequent", "1m", 0.5))
        .contains("Lost")
        .doesNotContain("Upstream");
    assertThat(((String[]) probe.attribute("type=Top,window=5m", "Lines"))[1])
        .startsWith(" 1.  78.7% of weight    1 event  ERROR  Lost");
    String id = Statement.literal("db", ERROR, "Lost", null).hexId().substring(0, 8);
    assertThat(((String[]) probe.attribute("type=Top,window=5m", "Lines"))[1]).contains(id);
    assertThat((String) probe.invoke("report", "all", "weight", 1)).contains(id);
    assertThat((String) probe.invoke("countJson", "all", id)).contains("\"eventsAtMost\":1}");
    assertThat(probe.attribute("type=Top,window=5m", "ErrorShare")).isEqualTo(1 / 28.0);
  }

  @Test
  void badArgumentsAreNamed() {
    assertThatThrownBy(() -> probe.report("2m", "weight", 5))
        .hasRootCauseMessage("window must be one of 1m, 5m, 1h, all, not '2m'");
    assertThatThrownBy(() -> probe.report("1m", "size", 5))
        .rootCause()
        .hasMessageContaining("bytes");
    assertThatThrownBy(() -> probe.report("1m", "bytes", 0))
        .rootCause()
        .hasMessageContaining("limit");
    assertThatThrownBy(() -> probe.invoke("frequent", "1m", 5.0))
        .rootCause()
        .hasMessageContaining("support");
    assertThatThrownBy(() -> probe.invoke("explain", "a", "loud"))
        .rootCause()
        .hasMessageContaining("TRACE");
  }

  @Test
  void exportersGetTheTemplateThatTheCodeHolds() {
    census.log("a", INFO, "Greeted " + TestCensus.word(1));
    assertThat(exportedTemplates()).containsExactly("Greeted <*>");
  }

  @Test
  void logTextStaysText() {
    census.log("a", INFO, "<HTML>two\nlines \u001b[2J \u009b \u202e \ud83d");

    String shown = "<HTML>two\\nlines \\u001b[2J \\u009b \\u202e \\ud83d";
    assertThat(exportedTemplates()).containsExactly(" " + shown);
    assertThat((String) probe.invoke("report", "all", "weight", 5)).contains(shown);
    assertThat((String) probe.invoke("reportJson", "all", "weight", 5)).contains(shown);
  }

  @Test
  void typesFollowTheRulesAndABadFileChangesNothing() {
    census.rules(folder, "types: [{name: 'a, b', logger: a, weight: 7}]");
    publisher.followRules();
    census.rules(folder, "types: [{name: pay, wieght: 7}]");
    publisher.followRules();

    assertThat(probe.attribute("type=LogType,name=\"a, b\"", "Weight")).isEqualTo(7L);
    assertThat((String) probe.attribute("RulesError")).contains("logcensus.yaml:1", "weight");
    assertThat(probe.invoke("reload")).isEqualTo(probe.attribute("RulesError"));

    census.rules(folder, "epsilon: 0.01");
    publisher.followRules();
    assertThat(probe.names("type=LogType,*")).hasSize(3);
    assertThat(probe.attribute("RulesError")).isEqualTo("");
  }

  @Test
  void countingCanBePaused() throws Exception {
    census.log("a", INFO, "Sold", 100);
    server.setAttribute(new ObjectName("logcensus:type=Census"), new Attribute("Enabled", false));
    census.log("a", INFO, "Sold", 100);

    assertThat(probe.attribute("Events")).isEqualTo(100L);
  }

  @Test
  void everythingIsDescribed() throws Exception {
    for (String name : probe.names("*")) {
      MBeanInfo info = server.getMBeanInfo(new ObjectName(name));
      assertThat(info.getDescription()).isNotBlank();
      assertThat(info.getAttributes())
          .allSatisfy(it -> assertThat(it.getDescription()).isNotBlank());
      for (MBeanOperationInfo operation : info.getOperations()) {
        assertThat(operation.getDescription()).as(operation.getName()).isNotBlank();
        assertThat(operation.getSignature())
            .allSatisfy(it -> assertThat(it.getDescription()).as(it.getName()).isNotBlank());
      }
    }
  }

  @Test
  void aSecondCensusGetsNamesOfItsOwnAndEachCleansUp() {
    List<String> first = probe.names("*");
    try (MBeanPublisher second =
        MBeanPublisher.publish(server, new EngineBackend(new TestCensus().engine))) {
      second.followRules();
      assertThat(probe.names("copy=2,*")).hasSameSizeAs(first);
    }
    assertThat(probe.names("*")).isEqualTo(first);
    publisher.close();
    assertThat(probe.names("*")).isEmpty();
  }

  @Test
  void aServiceGetsTheSameNamesWithItsKey() {
    List<String> plain = probe.names("*");
    try (MBeanPublisher service =
        MBeanPublisher.publishService(
            server, new EngineBackend(new TestCensus().engine), "eu, west")) {
      service.followRules();
      assertThat(probe.names("service=\"eu, west\",*")).hasSameSizeAs(plain);
    }
    assertThat(probe.names("*")).isEqualTo(plain);
  }

  private List<Object> exportedTemplates() {
    TabularData table = (TabularData) probe.attribute("type=Top,window=all", "Statements");
    return table.values().stream().map(row -> ((CompositeData) row).get("template")).toList();
  }
}
