package dev.logcensus.cli.diff;

import static dev.logcensus.internal.snapshot.Snapshots.add;
import static dev.logcensus.internal.snapshot.Snapshots.info;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.cli.diff.Diff.Kind;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.testkit.Words;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class DiffTest {
  private static final AtomicInteger RUNS = new AtomicInteger(100);

  @Test
  void runsOfDifferentLengthCompareByRate() {
    Diff diff =
        diff(
            run(60, Map.of("Same", 6000, "Up", 600, "Down", 60_000, "Gone", 6000, "Rare", 3)),
            run(6, Map.of("Same", 610, "Up", 600, "Down", 600, "New\033[2J", 1)));

    assertThat(DiffText.of(diff, 10))
        .isEqualTo(
            """
            OLD  2027-03-01T09:00:00Z to 2027-03-01T10:00:00Z: 72,603 events from 1 instance, \
            1,210 a minute
            NEW  2027-03-01T09:00:00Z to 2027-03-01T09:06:00Z: 1,811 events from 1 instance, \
            302 a minute

            New (1)
            old/min  new/min  change  events  id        level  logger  statement
                  0     0.17               1  0653f405  INFO   shop    New\\u001b[2J

            Up (1)
            old/min  new/min  change  events  id        level  logger  statement
                 10      100     x10     600  2e899bc7  INFO   shop    Up

            Down (1)
            old/min  new/min  change  events  id        level  logger  statement
              1,000      100     /10     600  84c3d68e  INFO   shop    Down

            Gone (1)
            old/min  new/min  change  events  id        level  logger  statement
                100        0               0  bc2b8d47  INFO   shop    Gone

            No change in the other 2 statements.
            """);
    JsonObject up = DiffJson.of(diff, 10).getAsJsonArray("up").get(0).getAsJsonObject();
    assertThat(up.get("template").getAsString()).isEqualTo("Up");
    assertThat(up.get("after"))
        .hasToString("{\"events\":600,\"error\":0,\"bytesPerEvent\":10.0,\"perMinute\":100.0}");
  }

  @Test
  void runsOfAJobCompareByCountsHoweverLongTheyTake() {
    Map<String, Integer> work = Map.of("Read", 5000, "Wrote", 4000, "Skipped", 30, "Retried", 100);
    Map<String, Integer> worse = new HashMap<>(work);
    worse.put("Retried", 500);

    assertThat(changes(run(2, work), run(10, work))).isEmpty();
    assertThat(changes(run(10, work), run(2, work))).isEmpty();
    Diff slowAndWorse = diff(run(2, work), run(10, worse));
    assertThat(describe(slowAndWorse)).containsExactly("up Retried");
    assertThat(DiffText.of(slowAndWorse, 5))
        .contains("Compared by counts")
        .containsPattern("100 +500 +x5 ");
    assertThat(Diff.of(run(2, work), run(10, work), any -> true, Basis.RATE).changes(Kind.DOWN))
        .hasSize(4);
  }

  @Test
  void aLaterReadingOfOneRunComparesByWhatItAdds() {
    Summary summary = new Summary(0.001);
    add(summary, info("Failed"), 1000);
    add(summary, info("Steady"), 6000);
    add(summary, info("Stopped"), 6000);
    summary.suppressions().add(info("Failed"), new Suppressed(900, 0, 9000));
    Snapshot early = Snapshots.of(1, 0, 60, summary.copy());
    summary.suppressions().add(info("Failed"), new Suppressed(90, 0, 900));
    add(summary, info("Failed"), 100);
    add(summary, info("Steady"), 100);
    Snapshot late = Snapshots.of(1, 0, 61, summary);

    assertThat(changes(early, late)).containsExactly("up Failed", "gone Stopped");
    assertThat(changes(early, early)).isEmpty();
    DiffSide added = diff(early, late).newer();
    assertThat(List.of(added.suppressed(), added.suppressed(info("Failed"))))
        .containsOnly(new Suppressed(90, 0, 900));
  }

  @Test
  void aCanaryComparesWithAFleet() {
    Merger fleet = new Merger();
    for (int run = 0; run < 50; run++) {
      fleet.add(Snapshots.pieces(run, 0, 60));
    }
    assertThat(changes(fleet.snapshot(), Snapshots.pieces(99, 60, 90))).isEmpty();
  }

  @Test
  void restartsWithNoChangeShowNoRiseOrFallWithOrWithoutEvictions() {
    SplittableRandom random = new SplittableRandom(3);
    for (int trial = 0; trial < 20; trial++) {
      double epsilon = trial % 2 == 0 ? 0.001 : 0.02;
      Snapshot older = sample(random, epsilon, 10);
      assertThat(diff(older, sample(random, epsilon, 1 + trial)).changes())
          .allMatch(change -> change.kind() == Kind.NEW)
          .noneMatch(change -> older.summary().mightHaveCounted(change.statement()));
    }
  }

  @Test
  void absenceFromARankingIsNoProof() {
    Summary older = new Summary(0.1);
    add(older, info("Rare"), 1);
    IntStream.range(0, 500).forEach(i -> add(older, info("Busy " + i), 50));
    assertThat(older.statements()).doesNotContain(info("Rare"));

    assertThat(changes(Snapshots.of(1, 0, 1, older), run(1, Map.of("Rare", 1, "Fresh", 1))))
        .contains("new Fresh")
        .noneMatch(change -> change.endsWith("Rare"));
  }

  @Test
  void aFloodThatSaturatesTheFilterIsReportedAndHidesNoNewError() {
    Summary older = new Summary(0.01);
    for (int i = 0; i < 600_000; i++) {
      add(older, new Statement(i, "shop", INFO, "", null, Origin.MASKED, i).withheld(), 1);
    }
    Summary newer = new Summary(0.01);
    add(newer, Statement.of("shop", ERROR, "Disk full", null, Origin.MASKED, 7), 1);
    add(newer, Statement.of("web", INFO, "Hello", null, Origin.MASKED, 9), 1);

    Diff diff = diff(Snapshots.of(1, 0, 1, older), Snapshots.of(2, 0, 1, newer));

    assertThat(describe(diff)).containsExactly("new Disk full", "unsure Hello");
    assertThat(DiffText.of(diff, 5)).contains("Cannot tell", "too many statements to remember");
    assertThat(DiffJson.of(diff, 5).getAsJsonObject("before").get("saturated")).hasToString("true");
  }

  @Test
  void whatOldMayHaveShedCannotBeTold() {
    Summary older = new Summary(0.01);
    LogType type = Rules.DEFAULT.classify("shop", INFO);
    new RecoverableSummary(older, new Faults()).addShed("shop", INFO, type, 5, 50);

    assertThat(changes(Snapshots.of(1, 0, 1, older), run(1, Map.of("Maybe", 2))))
        .containsExactly("unsure Maybe");
  }

  @Test
  void aLiteralAndItsBridgedTwinAreNeitherNewNorGone() {
    Summary bridged = new Summary(0.001);
    Summary direct = new Summary(0.001);
    add(bridged, mined("Retrying order <*> on port <*>"), 100);
    add(bridged, mined("Cache cleared"), 100);
    add(direct, Statement.literal("shop", ERROR, "Retrying order {} on port 80", null), 100);
    add(direct, Statement.literal("shop", ERROR, "Cache cleared", null), 100);
    add(direct, Statement.literal("shop", ERROR, "Retrying payment {} on port {}", null), 1);

    assertThat(changes(all(bridged), all(direct)))
        .containsExactly(
            "new Retrying payment {} on port {}", "unsure Retrying order {} on port 80");
    assertThat(changes(all(direct), all(bridged)))
        .containsExactly("unsure Retrying order <*> on port <*>");
  }

  @Test
  void aTemplateThatOnlyOneSideLearnedIsNotNew() {
    Snapshot few = logins(0, 1);
    Snapshot many = logins(100, 200);
    assertThat(many.summary().rows()).hasSize(1);

    assertThat(changes(few, many)).containsExactly("up Login refused for <*> today");
    assertThat(changes(many, few)).containsExactly("down Login refused for <*> today");
    assertThat(diff(few, logins(1, 2)).changes(Kind.NEW)).isEmpty();

    few.summary().withholdBuiltText();
    many.summary().withholdBuiltText();
    assertThat(changes(few, many)).containsExactly("unsure " + Statement.WITHHELD);
  }

  @Test
  void aNewCauseUnderAKnownStatementIsNewAndAMovedLineIsNot() {
    Statement servlet =
        Statement.code("tomcat", ERROR, "Servlet <*> threw", "java.lang.NullPointerException");
    Summary older = new Summary(0.001);
    add(older, servlet, 1000);
    older.causes().add(servlet, thrownIn("pack", 10), 1000);
    Summary newer = new Summary(0.001);
    add(newer, servlet, 1001);
    newer.sources().add(servlet, new CodeLocation("org.Valve", "invoke", "Valve.java", 9), 1);
    newer.causes().add(servlet, thrownIn("pack", 14), 1000);
    newer.causes().add(servlet, thrownIn("label", 17), 1);

    Diff diff = diff(all(older), all(newer));

    assertThat(describe(diff)).containsExactly("new Servlet <*> threw");
    assertThat(diff.unchanged()).isZero();
    assertThat(DiffText.of(diff, 5))
        .contains(
            "at org.Valve.invoke(Valve.java:9)",
            "new cause: java.lang.NullPointerException at com.shop.Ship.label(Ship.java:17)")
        .doesNotContain("Ship.pack", "meaning");
    JsonObject change = DiffJson.of(diff, 5).getAsJsonArray("new").get(0).getAsJsonObject();
    assertThat(change.get("source").getAsString()).isEqualTo("org.Valve.invoke(Valve.java:9)");
    assertThat(change.getAsJsonObject("cause").get("events").getAsLong()).isEqualTo(1);
    assertThat(changes(all(newer), all(older))).isEmpty();
  }

  @Test
  void rowsFromTheCodeNeedNoDoubtHoweverAlikeTheyAre() {
    Summary older = new Summary(0.001);
    add(older, Statement.code("shop", ERROR, "Upload to S3 failed <*>", null), 1);
    add(older, Statement.literal("shop", ERROR, "Upload to {} failed {}", null), 1);
    add(older, Statement.literal("shop", ERROR, "{}", null), 1);
    Summary newer = older.copy();
    add(newer, Statement.code("shop", ERROR, "Upload to EC2 failed <*>", null), 1);
    add(newer, Statement.text("shop", ERROR, null), 1);

    assertThat(changes(all(older), all(newer)))
        .containsExactlyInAnyOrder("new Upload to EC2 failed <*>", "new <*>");
  }

  @Test
  void whatFormat1RecordedDifferentlyIsUnsureAndItsBytesAreSaidToDiffer() throws IOException {
    Snapshot older = Snapshots.ofFormat(1);
    Statement failed =
        Statement.literal("shop.pay", ERROR, "Card {} failed", "java.io.IOException");
    Summary newer = new Summary(0.001);
    add(newer, failed, 1);
    newer.causes().add(failed, thrownIn("label", 17), 1);
    add(newer, Statement.code("shop.web", Level.WARN, "No user <*> here", null), 1);
    add(newer, Statement.text("shop.web", Level.WARN, null), 1);
    add(newer, Statement.code("shop.pay", ERROR, "Card <*> failed", "java.io.IOException"), 1);
    add(newer, Statement.code("shop.pay", ERROR, "Refund <*> lost", "java.io.IOException"), 1);

    Diff diff = diff(older, all(newer));

    assertThat(describe(diff))
        .filteredOn(change -> change.matches("(new|unsure) .*"))
        .containsExactlyInAnyOrder(
            "new Refund <*> lost",
            "unsure Card {} failed",
            "unsure Card <*> failed",
            "unsure No user <*> here",
            "unsure <*>");
    assertThat(DiffText.of(diff, 5)).contains("bytes of the two sides differ in meaning");
    assertThat(DiffJson.of(diff, 5).get("bytesCaution").getAsString())
        .contains("differ in meaning");
  }

  @Test
  void aMinedRowThatNowComesFromTheCodeIsNeitherNewNorGone() {
    Summary older = new Summary(0.001);
    add(older, mined("Unknown user Ann Lee from <*>"), 5000);
    Summary newer = new Summary(0.001);
    add(newer, Statement.code("shop", ERROR, "Unknown user <*> from <*>", null), 5000);

    assertThat(changes(all(older), all(newer))).containsExactly("unsure Unknown user <*> from <*>");
  }

  private static Snapshot logins(int from, int to) {
    Summary summary = new Summary(0.001);
    for (int i = from; i < to; i++) {
      add(summary, mined("Login refused for " + Words.of(i) + " today"), 1);
    }
    summary.fold(List.of());
    return all(summary);
  }

  private static Statement mined(String template) {
    return Statement.of(
        "shop", ERROR, template, null, Origin.MASKED, template.split(" ", -1).length);
  }

  private static Cause thrownIn(String method, int line) {
    return Cause.of(
        "java.lang.NullPointerException",
        new CodeLocation("com.shop.Ship", method, "Ship.java", line));
  }

  /** A thousand events a minute from 400 statements, whose rates fall off steeply. */
  private static Snapshot sample(SplittableRandom random, double epsilon, int minutes) {
    Summary summary = new Summary(epsilon);
    for (int i = 0; i < 1000 * minutes; i++) {
      add(summary, info("Statement " + (int) Math.pow(400, random.nextDouble())), 1);
    }
    return Snapshots.of(RUNS.incrementAndGet(), 0, minutes, summary);
  }

  private static Snapshot all(Summary summary) {
    return Snapshots.of(1, 0, 1, summary);
  }

  private static Snapshot run(int minutes, Map<String, Integer> events) {
    Summary summary = new Summary(0.001);
    events.forEach((template, count) -> add(summary, info(template), count));
    return Snapshots.of(RUNS.incrementAndGet(), 0, minutes, summary);
  }

  private static Diff diff(Snapshot older, Snapshot newer) {
    return Diff.of(older, newer, statement -> true);
  }

  private static List<String> changes(Snapshot older, Snapshot newer) {
    return describe(diff(older, newer));
  }

  private static List<String> describe(Diff diff) {
    return diff.changes().stream()
        .map(change -> change.kind().label() + " " + change.statement().template())
        .toList();
  }
}
