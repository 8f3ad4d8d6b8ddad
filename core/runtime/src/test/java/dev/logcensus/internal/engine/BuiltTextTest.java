package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BuiltTextTest {
  @TempDir Path folder;
  private final TestCensus census = new TestCensus();

  @Test
  void aLiteralStaysAsWrittenBesideItsBuiltTwin() {
    for (int i = 0; i < 40; i++) {
      census.log("a", INFO, "Took step " + (i + 1000));
    }
    census.log("a", INFO, "Took step 7");

    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.statement().isLiteral())
        .containsExactly(tuple("Took step <*>", false), tuple("Took step 7", true));
  }

  @Test
  void aRareLiteralIsToldFromTheFloodAroundIt() {
    for (int i = 0; i < 5000; i++) {
      census.log("a", INFO, i == 2500 ? "Pool of 8 is empty" : "Took step " + i);
    }
    assertThat(census.rows().get(1).statement().template()).isEqualTo("Pool of 8 is empty");
  }

  @Test
  void oneBuiltStringLoggedAgainAndAgainIsStillMasked() {
    census.log("a", INFO, "Mail to " + word(1) + "@example.com", 5000);

    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.counted().events())
        .containsExactly(tuple("Mail to <*>", 5000L));
  }

  @Test
  void aQuotedExceptionMessageIsNeverKept() {
    for (int i = 0; i < 3; i++) {
      Exception thrown = new IllegalStateException("Nobody called " + word(i) + " lives here");
      census.log("a", ERROR, new Event(thrown.getMessage(), thrown, Map.of()));
      census.log(
          "a", ERROR, new Event("Delivery failed: " + thrown.getMessage(), thrown, Map.of()));
    }
    assertThat(census.rows())
        .extracting(row -> row.statement().template(), row -> row.counted().events())
        .containsExactlyInAnyOrder(tuple("<*>", 3L), tuple("Delivery failed: <*>", 3L));
  }

  @Test
  void norIsOneThatIsQuotedTwiceOrCutShort() {
    Exception thrown = new IllegalStateException("Nobody called Zelda lives here");
    String message = thrown.getMessage();
    census.log("a", ERROR, new Event("Failed: " + message + " as " + message, thrown, Map.of()));
    census.log("b", ERROR, new Event("1".repeat(486) + " " + message, thrown, Map.of()));
    assertThat(census.rows())
        .extracting(row -> row.statement().template())
        .hasSize(2)
        .contains("Failed: <*> as <*>")
        .noneMatch(template -> template.contains("Zelda"));
  }

  @Test
  void norIsThatOfACauseBesideIt() {
    Exception cause = new IllegalStateException("Zelda has moved");
    Exception thrown = new IllegalStateException("Nobody lives here", cause);
    String text = "Failed: " + thrown.getMessage() + " since " + cause.getMessage();
    census.log("a", ERROR, new Event(text, thrown, Map.of()));
    assertThat(census.rows().get(0).statement().template()).isEqualTo("Failed: <*> since <*>");
  }

  @Test
  void theRulesAddMasksAndCanWithholdBuiltText() {
    census.rules(folder, "masks: ['Project [A-Z][a-z]+']");
    census.log("a", INFO, "Opened Project K" + word(3));
    census.log("a", INFO, "A literal");
    Statement built = census.report(Window.ALL, Order.BYTES).rows().get(0).statement();
    assertThat(built.template()).isEqualTo("Opened <*>");

    census.rules(folder, "builtText: withhold");
    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.statements())
        .extracting(Statement::template)
        .containsOnly(Statement.WITHHELD, "A literal");
    assertThat(all.statements()).extracting(Statement::id).contains(built.id());
  }

  @Test
  void theWholeOfAHugeMessageCountsAsBytes() {
    census.log("a", INFO, "Body: " + "x".repeat(1_000_000), 3);
    census.log("b", INFO, "订单".repeat(50_000));

    assertThat(census.rows().get(0).counted()).isEqualTo(new Figures(3, 3_000_018, 3));
    assertThat(census.rows().get(1).counted().bytes()).isBetween(299_000L, 301_000L);
  }

  @Test
  void aBurstOfTheLongestMessagesShedsNothing() {
    for (int i = 0; i < 10_000; i++) {
      census.log("a", INFO, "Order " + i + " lorem ipsum".repeat(100));
    }
    Report report = census.report(Window.ALL, Order.EVENTS);
    assertThat(report.summary().shed()).isEqualTo(Figures.ZERO);
    assertThat(report.rows().get(0).counted().events()).isEqualTo(10_000);
  }

  @Test
  void aFloodPastTheSummarizerIsStillNamedFirstAndHidesNoError() {
    census.log("steady", INFO, "A busy literal", 150_000);
    for (int i = 0; i < 300_000; i++) {
      census.log("flood", INFO, "Retrying order " + i);
    }
    census.log("flood", ERROR, "Gave up after " + word(1).length());
    census.log("steady", INFO, "A busy literal", 50_000);

    Report report = census.report(Window.ALL, Order.EVENTS);
    Row flood = report.rows().get(0);
    assertThat(flood.statement().template()).isEqualTo("Retrying order <*>");
    assertThat(flood.counted().events()).isLessThan(150_000);
    assertThat(flood.upper().events()).isEqualTo(300_000);
    assertThat(report.rows().subList(1, 3))
        .extracting(row -> row.counted().events(), row -> row.error().events())
        .containsExactly(tuple(200_000L, 0L), tuple(1L, 0L));
    assertThat(report.total().events()).isEqualTo(500_001);
    assertThat(report.other()).isEqualTo(Figures.ZERO);
  }

  @Test
  void generatedLoggersMakeOneRowAndExactTotalsEvenWhenShed() {
    census.rules(folder, "types: [{name: jobs, logger: job, weight: 3}]");
    for (int i = 0; i < 200_000; i++) {
      census.log("job." + i, WARN, "Job is late");
    }
    Report report = census.report(Window.ALL, Order.WEIGHT);
    assertThat(report.summary().shed().events()).isPositive();
    assertThat(report.summary().totals().of("jobs", WARN))
        .isEqualTo(new Figures(200_000, 2_200_000, 600_000));
    assertThat(report.rows())
        .extracting(row -> row.statement().logger(), row -> row.upper().events())
        .containsExactly(tuple("job.<*>", 200_000L));
  }

  @Test
  void boundsHoldAcrossFoldsEvictionsSheddingAndMerges() {
    List<String> frames =
        List.of(
            "Signed in as %s",
            "Basket of %s expired after a week", "Host %s stopped answering our pings");
    for (int seed = 0; seed < 6; seed++) {
      SplittableRandom random = new SplittableRandom(seed);
      Map<String, Long> exact = new HashMap<>();
      Summary merged = new Summary();
      for (int jvm = 0; jvm < 3; jvm++) {
        TestCensus one = new TestCensus().rules(folder, "epsilon: 0.1");
        int events = seed == 0 && jvm == 0 ? 100_000 : jvm == 1 ? 12 : 3000;
        for (int i = 0; i < events; i++) {
          String frame = frames.get(random.nextInt(frames.size()));
          one.log("a", INFO, frame.replace("%s", word(random.nextInt(5000))));
          exact.merge(frame.replace("%s", "<*>"), 1L, Long::sum);
          one.log("b", INFO, word(random.nextInt(500)).intern());
          one.pass(events < 100_000 && random.nextInt(20) == 0 ? 1000 : 0);
        }
        merged.add(one.engine.read(Window.ALL).summary());
      }
      merged.fold(List.of());

      List<Row> built = merged.rows().stream().filter(row -> !row.statement().isLiteral()).toList();
      assertThat(built).hasSameSizeAs(frames);
      built.forEach(
          row ->
              assertThat(exact.get(row.statement().template()))
                  .isBetween(row.counted().events(), row.upper().events()));
      assertThat(merged.totals().sum().events())
          .isEqualTo(2 * exact.values().stream().mapToLong(Long::longValue).sum());
    }
  }

  @Test
  void anIdFromBeforeAFoldStillHasItsCount() throws Exception {
    census.log("a", INFO, "Basket of " + word(0) + " expired today");
    String early = census.rows().get(0).statement().hexId();
    for (int i = 1; i < 100; i++) {
      census.log("a", INFO, "Basket of " + word(i) + " expired today");
    }
    byte[] stored = SnapshotCodec.encode(census.engine.read(Window.ALL));

    CountAnswer count = new CountAnswer("all", SnapshotCodec.decode(stored).summary(), early);
    assertThat(count.least()).isEqualTo(100);
    assertThat(count.json().get("template").getAsString()).isEqualTo("Basket of <*> expired today");
  }

  @Test
  void aMergeFoldsAsOneJvmWouldHave() {
    Summary merged = new Summary();
    for (int jvm = 0; jvm < 100; jvm++) {
      TestCensus one = new TestCensus();
      String text = "Basket of " + word(jvm) + " expired today";
      one.log("a", INFO, text);
      census.log("a", INFO, text);
      merged.add(one.engine.read(Window.ALL).summary());
    }
    merged.fold(List.of());

    assertThat(merged.rows()).hasSize(1).isEqualTo(census.rows());
    assertThat(merged.rows().get(0).counted().events()).isEqualTo(100);
    assertThat(merged.distinctStatements()).isEqualTo(1);
  }
}
