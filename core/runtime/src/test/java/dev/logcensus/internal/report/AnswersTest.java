package dev.logcensus.internal.report;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;
import static org.assertj.core.api.Assertions.within;

import com.google.gson.JsonObject;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.testkit.CensusProbe;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class AnswersTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();
  private final SplittableRandom random = new SplittableRandom(5);

  @Test
  void aCountBoundsTheTruthAlsoWithoutARow() throws Exception {
    long[] exact = logSkewed(1500, 1);
    Summary stored =
        SnapshotCodec.decode(SnapshotCodec.encode(census.engine.read(Window.ALL))).summary();
    int unlisted = 0;
    for (int i = 0; i < exact.length; i += 7) {
      String id = Statement.literal("app", INFO, step(i), null).hexId();
      CountAnswer count = new CountAnswer("all", stored, id);
      assertThat(exact[i]).isBetween(count.least(), count.most());
      if (count.statement().isEmpty()) {
        unlisted++;
        assertThat(count.most() - exact[i]).isLessThan(60);
        assertThat(StatementAnswer.of("all", new Snapshot(List.of(), stored), id).text())
            .contains(id + "  (not listed)");
      }
    }
    assertThat(unlisted).isGreaterThan(100);
  }

  @ParameterizedTest
  @CsvSource({"1, 1, 1.0001", "30, 1, 1.0001", "1500, 1, 1.3", "1500, 3, 1.1", "1500, 0.05, 1000"})
  void concentrationBoundsTheExactMoment(int statements, double skew, double widest) {
    long[] exact = logSkewed(statements, skew);
    double total = (double) Arrays.stream(exact).sum();
    double truth = total * total / (double) Arrays.stream(exact).map(n -> n * n).sum();

    Concentration effective = Concentration.of(all());
    assertThat(truth).isBetween(effective.least() - 1e-6, effective.most() + 1e-6);
    assertThat(effective.estimate()).isBetween(effective.least(), effective.most());
    assertThat(effective.most() / effective.least()).isLessThan(widest);
  }

  @Test
  void theErrorShareIsThatOfItsWindow() {
    assertThat(new Overview("1m", census.engine.read(Window.MINUTE)).text()).doesNotContain("NaN");
    census.log("app", INFO, "Served", 600);
    census.pass(70_000);
    census.log("app", INFO, "Served", 300);
    census.log("app", ERROR, "Failed", 100);

    JsonObject minute = new Overview("1m", census.engine.read(Window.MINUTE)).json();
    assertThat(minute.get("errorShare").getAsDouble()).isEqualTo(0.25);
    assertThat(minute.getAsJsonObject("effectiveStatements").get("estimate").getAsDouble())
        .isEqualTo(1.6);
    assertThat(Overview.errorShare(all())).isEqualTo(0.1);
  }

  @Test
  void anIdMayBeCutShortButMustBeClear() {
    logSkewed(30, 1);
    String id = Statement.literal("app", INFO, step(0), null).hexId();
    String typed = " " + id.substring(0, 6).toUpperCase(Locale.ROOT);
    assertThat(new CountAnswer("all", all(), typed).json().get("id").getAsString()).isEqualTo(id);

    String shared =
        all().rows().stream()
            .map(row -> row.statement().hexId().substring(0, 1))
            .filter(
                it ->
                    all().rows().stream()
                            .filter(row -> row.statement().hexId().startsWith(it))
                            .count()
                        > 1)
            .findFirst()
            .orElseThrow();
    Map.of(
            shared,
            "give more digits",
            "0123456789",
            "no listed",
            "-1",
            "hex",
            "",
            "hex",
            id + 0,
            "hex")
        .forEach(
            (bad, cause) ->
                assertThatIllegalArgumentException()
                    .isThrownBy(() -> new CountAnswer("all", all(), bad))
                    .withMessageContaining(cause));
  }

  @Test
  void aWindowListsWhatItSawFirstWithTheTime() {
    census.log("app", WARN, "Old");
    census.pass(100_000);
    census.log("app", WARN, "Old");
    census.log("app", ERROR, "Fresh\u001b[2J", 3);
    census.pass(1000);
    census.log("app", INFO, "Fresher");

    Answer fresh = new NewStatements("1m", census.engine.read(Window.MINUTE), 10);
    assertThat(CensusProbe.rows(fresh.json()))
        .map(row -> row.get("level").getAsString() + " " + row.get("events"))
        .containsExactly("ERROR 3", "INFO 1");
    assertThat(fresh.text()).containsPattern("2027-03-01T09:01:41Z +3 .*Fresh\\\\u001b");
    assertThat(new NewStatements("all", census.engine.read(Window.ALL), 1).text())
        .contains("3, of which 1");
  }

  @Test
  void theCompanionsOfARareFailureComeFirst() {
    census.rules(folder, "together: {key: traceId}");
    assertThat(CoOccurrence.of(all(), 5).text()).startsWith("No requests were sampled");
    int requests = 10_000;
    for (int request = 0; request < requests; request++) {
      Map<String, String> trace = Map.of("traceId", "t" + request);
      census.log("app", INFO, new Event(step(random.nextInt(20)), null, trace));
      census.log("app", INFO, new Event(step(20 + random.nextInt(20)), null, trace));
      if (request % 20 == 0) {
        census.log("pay", WARN, new Event("Retrying", null, trace));
        census.log("pay", ERROR, new Event("Failed", null, trace));
      }
      census.pass(5);
    }
    JsonObject json = CoOccurrence.of(all(), 5).json();
    JsonObject best = json.getAsJsonArray("sets").get(0).getAsJsonObject();
    assertThat(CensusProbe.rows(best))
        .map(row -> row.get("template").getAsString())
        .containsExactly("Failed", "Retrying");
    assertThat(best.get("support").getAsDouble())
        .isCloseTo(0.05, within(3 * best.get("standardError").getAsDouble()));
    assertThat(best.get("confidence").getAsDouble()).isEqualTo(1);
    assertThat(json.get("complete").getAsBoolean()).isTrue();

    String failed = Statement.literal("pay", ERROR, "Failed", null).hexId();
    assertThat(StatementAnswer.of("all", census.engine.read(Window.ALL), failed).text())
        .containsPattern(
            "Fires with .*logged all of these.*\n.*rarest of them, 100.0% logged.*\n.*WARN +pay +Retrying\n");
    assertThat(new CoOccurrence(all(), null, 5, () -> true).text()).contains("ran out of time");
  }

  /** Returns each statement's exact count. Most lose their rows if there are many. */
  private long[] logSkewed(int statements, double skew) {
    census.rules(folder, "epsilon: 0.01");
    long[] exact = new long[statements];
    for (int event = 0; event < 30_000; event++) {
      double at = random.nextDouble();
      int i = (int) (skew < 1 ? at * statements : Math.pow(statements + 1, Math.pow(at, skew)) - 1);
      exact[i]++;
      census.log("app", INFO, step(i));
      if (event % 2000 == 0) {
        census.pass(1000);
      }
    }
    return exact;
  }

  private Summary all() {
    return census.engine.read(Window.ALL).summary();
  }

  private static String step(int number) {
    return ("Step " + word(number)).intern();
  }
}
