package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.SplittableRandom;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** From the log call to the answer: how many users, and which tenants. */
class DistinctValuesTest {
  private static final String RULES = "distinct: {users: userId}\nbreakdown: [tenant]";
  private static final Statement FAILED = Statement.literal("pay", ERROR, "Failed", null);

  @TempDir Path folder;
  private final TestCensus census = new TestCensus();

  @BeforeEach
  void useRules() {
    census.rules(folder, RULES);
  }

  @Test
  void threeUsersReadAsThreeAndAMissingKeyAsUnknown() {
    for (int i = 0; i < 300; i++) {
      log(census, ERROR, "Failed", "userId", "u" + i % 3);
    }
    census.log("pay", INFO, "Started");
    String started = Statement.literal("pay", INFO, "Started", null).hexId();

    assertThat(users(all(), FAILED)).isEqualTo(new DistinctCount(3, 0, false));
    assertThat(StatementAnswer.of("all", census.engine.read(Window.ALL), FAILED.hexId()).text())
        .contains("users 3\n");
    assertThat(StatementAnswer.of("all", census.engine.read(Window.ALL), started).text())
        .contains("users unknown");
    JsonObject json = StatementAnswer.of("all", census.engine.read(Window.ALL), started).json();
    assertThat(json.getAsJsonObject("distinct").keySet()).isEmpty();
    assertThat(new Overview("all", census.engine.read(Window.ALL)).text())
        .contains("users 3 (error 3, other unknown)");
  }

  @Test
  void largeCountsHaveAStandardErrorUnderTwoPercent() {
    int statements = 100;
    int users = 4000;
    for (int statement = 0; statement < statements; statement++) {
      String text = ("Step " + word(statement)).intern();
      for (int user = 0; user < users; user++) {
        log(census, INFO, text, "userId", statement + "/" + user);
        if (user % 2000 == 0) {
          census.pass(100);
        }
      }
    }
    Summary all = all();
    double squares = 0;
    for (Row row : all.rows()) {
      DistinctCount count = users(all, row.statement());
      assertThat(count.atLeast()).isFalse();
      assertThat(count.standardError()).isBetween(0.01, 0.02);
      squares += Math.pow((double) count.count() / users - 1, 2);
    }
    assertThat(all.rows()).hasSize(statements);
    assertThat(Math.sqrt(squares / statements)).isBetween(0.005, 0.02);
  }

  @Test
  void usersLeaveWithTheirWindow() {
    logUsers(census, 0, 40);
    census.pass(70_000);
    logUsers(census, 35, 42);

    assertThat(users(census.engine.read(Window.MINUTE).summary(), FAILED).count()).isEqualTo(7);
    assertThat(users(census.engine.read(Window.HOUR).summary(), FAILED).count()).isEqualTo(42);
  }

  @Test
  void usersOfTwoInstancesCountOnceAfterStoringAndMerging() throws Exception {
    TestCensus other = new TestCensus().rules(folder, RULES);
    logUsers(census, 0, 100);
    logUsers(other, 60, 160);
    assertThat(users(merge(census, other), FAILED)).isEqualTo(new DistinctCount(160, 0, false));

    logUsers(census, 0, 5000);
    logUsers(other, 2000, 7000);
    assertThat(users(merge(census, other), FAILED).count()).isBetween(6650L, 7350L);
  }

  @Test
  void foldingKeepsTheUsersOfEveryForm() {
    for (int user = 0; user < 60; user++) {
      log(census, ERROR, "Cannot charge the card of customer " + word(user), "userId", "u" + user);
      census.pass(1000);
    }
    Summary all = all();
    assertThat(all.rows()).hasSize(1);
    assertThat(users(all, all.rows().get(0).statement()).count()).isEqualTo(60);
  }

  @Test
  void pastTheMemoryBudgetACountIsExactOrSaysAtLeast() {
    int users = 40;
    for (int user = 0; user < users; user++) {
      for (int statement = 0; statement < 1900; statement++) {
        log(census, INFO, ("Step " + word(statement)).intern(), "userId", "u" + user);
      }
      log(census, ERROR, "Failed", "userId", "u" + user);
      census.pass(1000);
    }
    Summary all = all();
    var counts =
        all.rows().stream()
            .map(row -> users(all, row.statement()))
            .filter(it -> it != null)
            .toList();
    assertThat(counts)
        .allMatch(count -> count.atLeast() ? count.count() <= users : count.count() == users)
        .anyMatch(DistinctCount::atLeast);
    assertThat(users(all, FAILED).count()).isEqualTo(users);
  }

  @Test
  void aBreakdownBoundsEveryValueAlsoAfterAMerge() throws Exception {
    TestCensus other = new TestCensus().rules(folder, RULES);
    SplittableRandom random = new SplittableRandom(3);
    Map<String, Long> exact = new HashMap<>();
    int events = 20_000;
    for (int i = 0; i < events; i++) {
      String tenant = "t" + (int) Math.pow(500, random.nextDouble());
      exact.merge(tenant, 1L, Long::sum);
      TestCensus instance = random.nextBoolean() ? census : other;
      log(instance, ERROR, "Failed", "tenant", tenant);
      instance.pass(5);
    }
    Breakdown tenants = merge(census, other).contexts().breakdowns(FAILED).get("tenant");
    assertThat(tenants.events()).isEqualTo(events);
    for (Breakdown.Value value : tenants.values()) {
      assertThat(exact.get(value.value()))
          .isBetween(value.events(), value.events() + value.error());
      assertThat(value.error()).isLessThanOrEqualTo(events / 25);
    }
    assertThat(tenants.values()).extracting(Breakdown.Value::value).startsWith("t1", "t2");
  }

  private Summary all() {
    return census.engine.read(Window.ALL).summary();
  }

  private static Summary merge(TestCensus... instances) throws Exception {
    Merger merger = new Merger();
    for (TestCensus instance : instances) {
      merger.add(SnapshotCodec.decode(SnapshotCodec.encode(instance.engine.read(Window.ALL))));
    }
    return merger.snapshot().summary();
  }

  private static DistinctCount users(Summary summary, Statement statement) {
    return summary.contexts().distinct(statement).get("users");
  }

  private static void logUsers(TestCensus to, int from, int until) {
    for (int user = from; user < until; user++) {
      log(to, ERROR, "Failed", "userId", "u" + user);
    }
  }

  private static void log(TestCensus to, Level level, String text, String key, String value) {
    to.log("pay", level, new Event(text, null, Map.of(key, value)));
  }
}
