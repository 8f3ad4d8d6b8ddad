package dev.logcensus.internal.limit;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LimiterTest extends LimitedCensus {
  private static final String POOL = "shop.Pool";
  private static final String TIMEOUT = "Timed out after {} ms";

  @TempDir Path folder;

  @Test
  void aLimitHoldsOneStatementTellsTheLogAndEndsOnTime() throws InterruptedException {
    assertThat(limiter.isActive()).isFalse();
    assertThat(log(POOL, WARN, TIMEOUT, 100)).isEqualTo(100);
    Statement statement = Statement.literal(POOL, WARN, TIMEOUT, null);
    assertThat(control.limit(statement.hexId().substring(0, 8), "2/s", "90s"))
        .endsWith("is limited to 2/s for 1m 30s.");

    int written = 0;
    for (int second = 0; second < 90; second++) {
      written += log(POOL, WARN, TIMEOUT, 50);
      assertThat(log(POOL, WARN, "Pool {} is closing", 5)).isEqualTo(5);
      assertThat(all().suppressions().isLimited(statement)).isTrue();
      census.pass(1000);
    }
    assertThat(written).isEqualTo(180);
    assertThat(log(POOL, WARN, TIMEOUT, 50)).isEqualTo(50);

    assertThat(limiter.isActive()).isFalse();
    assertThat(all().suppressions().isLimited(statement)).isFalse();
    assertThat(all().suppressions().of(statement))
        .isEqualTo(new Suppressed(4320, 0, 4320L * TIMEOUT.length()));
    assertThat(census.rows().get(0).counted().events()).isEqualTo(100 + 4500 + 50);
    assertThat(nextNotice())
        .startsWith("logcensus limit: statement " + statement.hexId() + " is limited to 2/s");
    assertThat(nextNotice()).contains("had 2880 events suppressed in the last minute", "for 30s");
    assertThat(nextNotice()).contains("its time is up. It had 4320 events suppressed in all");
    assertThat(notices).isEmpty();
    assertThat(census.rows()).hasSize(2);
  }

  @Test
  void aLimitEndsAlsoIfTheCensusThreadIsStuck() {
    log(POOL, WARN, TIMEOUT, 1);
    control.limit(census.rows().get(0).statement().hexId(), "0", "");
    assertThat(log(POOL, WARN, TIMEOUT, 5000)).isZero();
    census.pass(1000);
    assertThat(log(POOL, WARN, TIMEOUT, 5000)).isZero();

    census.ticker.advance(Duration.ofHours(1).toMillis());
    assertThat(log(POOL, WARN, TIMEOUT, 5000)).isGreaterThan(4000);
  }

  @Test
  void theFirstEventOfANewCausePassesAndAllKeepTheirCausesAndValues() {
    census.rules(folder, "breakdown: [tenant]");
    log(POOL, ERROR, failure("connect", "north"), 3);
    Statement statement = census.rows().get(0).statement();
    control.limit(statement.hexId(), "0", "");

    assertThat(log(POOL, ERROR, failure("connect", "north"), 100)).isZero();
    assertThat(log(POOL, ERROR, failure("commit", "south"), 10)).isEqualTo(1);

    assertThat(all().causes().of(statement))
        .extracting(count -> count.cause().at().method(), CauseCount::events)
        .containsExactly(tuple("connect", 103L), tuple("commit", 10L));
    assertThat(control.limits()).contains("is muted for 1h, 109 suppressed so far");
    assertThat(StatementAnswer.of("all", census.engine.read(Window.ALL), statement.hexId()).text())
        .containsPattern("north .*\\(103\\).*south .*\\(10\\)");
  }

  @Test
  void aLimitTakesOnlyTheFloodItself() {
    census.rules(folder, "limits: [{ logger: shop, rate: 1/h }]");
    Event plain = new Event(TIMEOUT, null, Map.of());
    Event failed = failure("connect", "north");
    for (int calls : new int[] {2000, 2}) {
      census.pass(1000);
      log(POOL, WARN, plain, calls);
      log(POOL, ERROR, failed, calls);
    }
    assertThat(log(POOL, WARN, plain, 1)).isZero();
    assertThat(log(POOL, ERROR, failed, 1)).isZero();
    assertThat(all().suppressions().total().events()).isEqualTo(2 * 2002);

    assertThat(log(POOL, INFO, plain, 1)).isOne();
    assertThat(log("shop.Cart", WARN, plain, 1)).isOne();
    assertThat(log(POOL, WARN, new Event("Closed", null, Map.of()), 1)).isOne();
    assertThat(log(POOL, WARN, new Event(TIMEOUT, failed.thrown(), Map.of()), 1)).isOne();
    assertThat(log(POOL, ERROR, new Event(failed.message(), null, Map.of()), 1)).isOne();
    assertThat(log(POOL, ERROR, failure("commit", "north"), 5)).isOne();
    census.engine.setEnabled(false);
    assertThat(log(POOL, WARN, plain, 1)).isOne();
    census.engine.setEnabled(true);
    census.rules(folder, "limits: [{ logger: billing, rate: 1/h }]");
    assertThat(log(POOL, WARN, plain, 100)).isEqualTo(100);
  }

  @Test
  void theBytesSavedInAFloodAreThoseOfItsWrittenEvents() {
    census.rules(folder, "limits: [{ rate: 1/s }]");
    for (int second = 0; second < 5; second++) {
      log(POOL, WARN, TIMEOUT, 3000);
      census.pass(1000);
    }
    control.limit(census.rows().get(0).statement().hexId(), "1/s", "");
    log(POOL, WARN, TIMEOUT, 3000);
    Suppressed all = all().suppressions().total();
    assertThat(all.bytesSaved()).isEqualTo(all.events() * TIMEOUT.length());
  }

  @Test
  void aLimitEndsBetweenTwoTicksAndAReplacedOneDoesNotSayThatAllIsWritten()
      throws InterruptedException {
    log(POOL, WARN, TIMEOUT, 1);
    String id = census.rows().get(0).statement().hexId();
    census.pass(1200);
    control.limit(id, "0", "");
    log(POOL, WARN, TIMEOUT, 3);
    control.limit(id, "0", "1s");
    assertThat(nextNotice()).contains("is muted for 1h");
    assertThat(nextNotice())
        .endsWith("has another limit from now on. It had 3 events suppressed in all.");
    log(POOL, WARN, TIMEOUT, 1);
    assertThat(nextNotice()).contains("is muted for 1s");

    census.pass(900);
    assertThat(census.engine.work()).isEqualTo(100);
    census.pass(100);
    assertThat(nextNotice()).contains("is written in full again: its time is up");
  }

  @Test
  void aRuleThatAnEarlierOneHidesIsNotShownAsInForce() {
    Statement statement = Statement.literal(POOL, WARN, TIMEOUT, null);
    census.rules(
        folder,
        "limits: [{ logger: shop, rate: 9/s }, { id: %s, rate: 0 }]".formatted(statement.hexId()));
    assertThat(log(POOL, WARN, TIMEOUT, 5)).isEqualTo(5);
    assertThat(all().suppressions().isLimited(statement)).isFalse();
    assertThat(control.limits())
        .contains(statement.hexId() + " does not apply")
        .doesNotContain("muted");
  }

  @Test
  void aFloodKeepsItsRate() {
    census.rules(folder, "limits: [{ rate: 100/s }]");
    int written = 0;
    for (int tenth = 0; tenth < 100; tenth++) {
      written += log(POOL, WARN, TIMEOUT, 2000);
      census.pass(100);
    }
    assertThat(written).isEqualTo(100 + 99 * 10);
    assertThat(all().suppressions().total().events()).isEqualTo(200_000 - written);
  }

  @Test
  void theFirstRuleWinsEachStatementHasItsOwnAllowanceAndAReloadApplies()
      throws InterruptedException {
    String id = Statement.literal(POOL, WARN, TIMEOUT, null).hexId().substring(0, 8);
    census.rules(
        folder,
        """
        types: [{ name: probes, logger: shop.Health, ignore: true }]
        limits:
          - { id: %s, rate: 3/m }
          - { logger: shop, levels: [INFO, WARN], rate: 10/m }
        """
            .formatted(id));
    assertThat(log(POOL, WARN, TIMEOUT, 100)).isEqualTo(3);
    assertThat(log(POOL, WARN, "Pool {} is closing", 100)).isEqualTo(10);
    assertThat(log("shop.Cart", INFO, "Added {}", 100)).isEqualTo(10);
    assertThat(log(POOL, ERROR, "Pool {} is lost", 100)).isEqualTo(100);
    assertThat(log("shop.Health", INFO, "Alive {}", 100)).isEqualTo(100);
    assertThat(control.unlimit(id)).contains("still limited to 3/m by the rules file");
    notices.clear();

    census.rules(folder, "limits: [{ logger: shop, levels: [INFO, WARN], rate: 10/m }]");
    assertThat(nextNotice()).contains(id, "has another limit from now on. It had 97 events");
    assertThat(log(POOL, WARN, TIMEOUT, 100)).isEqualTo(10);
    assertThat(log("shop.Cart", INFO, "Added {}", 100)).isZero();

    census.engine.setEnabled(false);
    assertThat(log("shop.Cart", INFO, "Added {}", 100)).isEqualTo(100);
  }

  @Test
  void aRuleSaysWhenTheFloodIsOverAndWhenItIsBack() throws InterruptedException {
    census.rules(folder, "limits: [{ rate: 1/s }]");
    log(POOL, WARN, TIMEOUT, 1);
    assertThat(notices).isEmpty();
    log(POOL, WARN, TIMEOUT, 10);
    census.pass(Duration.ofMinutes(7).toMillis());
    assertThat(nextNotice()).contains("is limited to 1/s by the rules file");
    assertThat(nextNotice()).contains("had 10 events suppressed");
    assertThat(nextNotice()).contains("has kept within its rate");

    log(POOL, WARN, TIMEOUT, 10);
    assertThat(nextNotice()).contains("is limited to 1/s by the rules file");
  }

  @Test
  void aStandingRuleCatchesANewFloodAmongAnyNumberOfStatements() {
    census.rules(folder, "limits: [{ rate: 5/h }]");
    long logged = 0;
    long written = 0;
    for (int second = 0; second < 8; second++) {
      for (int i = 0; i < 3000; i++) {
        written += log("shop." + TestCensus.word(second * 3000 + i), INFO, "Step {} done", 1);
      }
      String flooding = "shop.Flood" + TestCensus.word(second);
      written += log(flooding, WARN, TIMEOUT, 100);
      census.pass(1000);
      int later = log(flooding, WARN, TIMEOUT, 1000);
      assertThat(later).isLessThanOrEqualTo(5);
      written += later;
      logged += 4100;
    }
    assertThat(all().totals().sum().events()).isEqualTo(logged);
    assertThat(written + all().suppressions().total().events()).isEqualTo(logged);
  }

  @Test
  void writtenPlusSuppressedIsLoggedWhileLimitsComeAndGo() {
    log(POOL, WARN, TIMEOUT, 1);
    String id = census.rows().get(0).statement().hexId();
    List<CompletableFuture<Integer>> threads =
        Stream.generate(
                () ->
                    CompletableFuture.supplyAsync(
                        () -> log(POOL, WARN, TIMEOUT, 400_000), job -> new Thread(job).start()))
            .limit(3)
            .toList();
    Random random = new Random(15);
    do {
      control.limit(id, random.nextInt(3) + "/s", "2s");
      census.pass(500L * random.nextInt(6));
    } while (!threads.stream().allMatch(CompletableFuture::isDone));

    long written = 1 + threads.stream().mapToLong(CompletableFuture::join).sum();
    assertThat(written + all().suppressions().total().events()).isEqualTo(1_200_001);
    assertThat(all().totals().sum().events()).isEqualTo(1_200_001);
    assertThat(census.engine.faults().last()).isEmpty();
  }

  @Test
  void theMetricsHaveWhatWasSuppressed() {
    census.rules(folder, "limits: [{ rate: 1/s }]");
    log(POOL, WARN, TIMEOUT, 31);
    Map<Metric, Double> values = new HashMap<>();
    new Metrics(census.engine, census.ticker)
        .samples()
        .forEach((series, value) -> values.put(series.metric(), value));
    assertThat(values)
        .containsEntry(Metric.SUPPRESSED_EVENTS_TOTAL, 30.0)
        .containsEntry(Metric.STATEMENT_SUPPRESSED_EVENTS_TOTAL, 30.0)
        .containsEntry(Metric.SAVED_BYTES_TOTAL, 30.0 * TIMEOUT.length())
        .containsEntry(Metric.STATEMENT_SAVED_BYTES_TOTAL, 30.0 * TIMEOUT.length())
        .containsEntry(Metric.STATEMENT_LIMITED, 1.0);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          [{ id: 6f91db33 }]                    | 'rate'
          [{ rate: 10 }]                        | such as 1/s
          [{ rate: -1/s }]                      | such as 1/s
          [{ rate: 1/fortnight }]               | such as 1/s
          [{ rate: 1/2d }]                      | between 1ms and 1d
          [{ rate: 2000000/s }]                 | at most 1000000/s
          [{ id: 6f91, rate: 1/s }]             | 8 to 16 hex digits
          [{ loger: shop, rate: 1/s }]          | logger
          { rate: 1/s }                         | a list
          """)
  void aBadRuleIsNamedAndLimitsNothing(String limits, String words) {
    census.rules(folder, "limits: " + limits);
    assertThat(census.engine.rulesError()).contains("logcensus.yaml:1", words);
    assertThat(limiter.isActive()).isFalse();
  }

  private static Event failure(String method, String tenant) {
    Throwable thrown = new IllegalStateException();
    thrown.setStackTrace(
        new StackTraceElement[] {new StackTraceElement("shop.Db", method, "Db.java", 7)});
    return new Event("Query {} failed", thrown, Map.of("tenant", tenant));
  }
}
