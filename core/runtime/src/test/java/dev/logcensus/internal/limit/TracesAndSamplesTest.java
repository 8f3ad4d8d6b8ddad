package dev.logcensus.internal.limit;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Suppressed;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class TracesAndSamplesTest extends LimitedCensus {
  private static final String BANK = "shop.pay.Bank";
  private static final String FAILED = "Payment {} failed";
  private static final String SERVED = "Served {}";

  @TempDir Path folder;

  @Test
  void eachCauseKeepsOneTraceAMinuteAndANewOneAtOnce() throws InterruptedException {
    census.rules(folder, "limits: [{ traces: 1/m }]");
    for (int second = 0; second < 150; second++) {
      assertThat(log(BANK, ERROR, failure("connect"), 10)).isEqualTo(10);
      census.pass(1000);
    }
    assertThat(wholeTraces).hasValue(3);
    log(BANK, ERROR, failure("read"), 10);
    assertThat(wholeTraces).hasValue(4);

    Statement statement = census.rows().get(0).statement();
    assertThat(census.rows()).hasSize(1);
    assertThat(statement).isEqualTo(Statement.literal(BANK, ERROR, FAILED, "java.io.IOException"));
    assertThat(all().causes().of(statement))
        .extracting(CauseCount::events)
        .containsExactly(1500L, 10L);
    assertThat(all().suppressions().of(statement).traces()).isEqualTo(1506);
    assertThat(all().suppressions().of(statement).events()).isZero();
    assertThat(nextNotice()).contains("limited to whole stack traces at 1/m", "by the rules file");
    assertThat(nextNotice()).contains("had 599 stack traces omitted in the last minute");
  }

  @Test
  void manyCausesThatEachRestKeepTheirRate() {
    census.rules(folder, "limits: [{ traces: 0 }]");
    for (int round = 0; round < 5; round++) {
      for (int cause = 0; cause < 250; cause++) {
        log(BANK, ERROR, failure("call" + cause), 1);
      }
      for (int second = 0; second < 3; second++) {
        census.pass(1000);
      }
    }
    assertThat(wholeTraces).hasValue(250);
  }

  @Test
  void aLimitForALoggerTakesNewStatementsAndEndsByItself() throws InterruptedException {
    assertThat(control.limit("logger=shop.pay", "traces=0", "30s")).contains("has logged yet");
    log(BANK, ERROR, failure("connect"), 10);
    log("shop.payroll", ERROR, failure("connect"), 10);
    assertThat(wholeTraces).hasValue(11);

    census.pass(30_000);
    log(BANK, ERROR, failure("connect"), 10);
    assertThat(wholeTraces).hasValue(21);
    assertThat(limiter.isActive()).isFalse();
    assertThat(nextNotice()).contains("of shop.pay is limited", "for 30s");
    assertThat(nextNotice()).contains("its time is up. It had 9 stack traces omitted in all");
  }

  @Test
  void eachRemedyComesFromTheFirstEntryThatHasIt() {
    census.rules(folder, "limits: [{ logger: shop.pay, rate: 5/m }, { traces: 1/m, rate: 1/m }]");
    assertThat(log(BANK, ERROR, failure("connect"), 100)).isEqualTo(5);
    assertThat(wholeTraces).hasValue(1);
  }

  @Test
  void aSampleSparesWarningsUnlessItNamesALevel() {
    census.rules(
        folder, "limits: [{ logger: a, sample: 10% }, { logger: b, level: WARN, sample: 10% }]");
    assertThat(log("a", INFO, SERVED, 1000)).isBetween(97, 103);
    assertThat(log("a", WARN, SERVED, 1000)).isEqualTo(1000);
    assertThat(log("b", INFO, SERVED, 1000)).isEqualTo(1000);
    assertThat(log("b", ERROR, SERVED, 1000)).isBetween(97, 103);
  }

  @Test
  void aLargerSampleHasEveryRequestOfASmallerOne() {
    census.rules(folder, "limits: [{ logger: a, sample: 5%, key: id }, { sample: 20%, key: id }]");
    int kept = 0;
    for (int request = 0; request < 10_000; request++) {
      Event event = new Event(SERVED, null, Map.of("id", "request-" + request));
      int written = log("a", INFO, event, 2);
      assertThat(written).isIn(0, 2).isLessThanOrEqualTo(log("b", INFO, event, 2));
      kept += written / 2;
    }
    assertThat(kept).isBetween(430, 570);
  }

  @Test
  void writtenAndSuppressedAreAllThatWasLoggedUnderThreadsAndReloads() {
    List<String> rules =
        List.of(
            "limits: [{ traces: 1/m }, { sample: 5%, key: id }]",
            "limits: [{ traces: 10/s, sample: 50%, levels: [INFO, ERROR], rate: 1000/s }]",
            "limits: []",
            "limits: [{ logger: shop.pay, traces: 0 }, { sample: 1% }]");
    AtomicLong reloads = new AtomicLong();
    AtomicLong logged = new AtomicLong();
    AtomicLong failures = new AtomicLong();
    AtomicLong served = new AtomicLong();
    Runnable logging =
        () -> {
          while (reloads.get() < 100) {
            String request = "request-" + logged.incrementAndGet();
            failures.addAndGet(log(BANK, ERROR, failure("connect"), 1));
            served.addAndGet(
                log("shop.Web", INFO, new Event(SERVED, null, Map.of("id", request)), 1));
          }
        };
    List<CompletableFuture<Void>> threads =
        Stream.generate(() -> CompletableFuture.runAsync(logging, task -> new Thread(task).start()))
            .limit(4)
            .toList();
    for (int reload = 0; reload < 100; reload = (int) reloads.incrementAndGet()) {
      census.rules(folder, rules.get(reload % rules.size()));
      census.pass(1000);
      while (logged.get() < 500L * reload
          && threads.stream().noneMatch(CompletableFuture::isDone)) {
        Thread.onSpinWait();
      }
    }
    threads.forEach(CompletableFuture::join);

    assertThat(census.rows()).hasSize(2).allMatch(row -> row.counted().events() == logged.get());
    Suppressed ofFailures = all().suppressions().of(census.rows().get(0).statement());
    Suppressed ofServed = all().suppressions().of(census.rows().get(1).statement());
    assertThat(ofFailures.events()).isPositive().isEqualTo(logged.get() - failures.get());
    assertThat(ofFailures.traces()).isPositive().isEqualTo(failures.get() - wholeTraces.get());
    assertThat(ofServed.events()).isPositive().isEqualTo(logged.get() - served.get());
  }

  private static Event failure(String method) {
    Exception thrown = new IOException("Refused");
    thrown.setStackTrace(
        new StackTraceElement[] {new StackTraceElement("com.shop.Bank", method, "Bank.java", 7)});
    return new Event(FAILED, thrown, Map.of());
  }
}
