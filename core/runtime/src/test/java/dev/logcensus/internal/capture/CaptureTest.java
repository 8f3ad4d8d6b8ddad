package dev.logcensus.internal.capture;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Window;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
  private final TestCensus census = new TestCensus();

  /** Events whose message is made by application code. */
  private static final class Lazy implements EventDetails<Supplier<String>> {
    @Override
    public String message(Supplier<String> event) {
      return event.get();
    }

    @Override
    public long traceBytes(Supplier<String> event) {
      return 0;
    }

    @Override
    public String exceptionMessage(Supplier<String> event, int depth) {
      return null;
    }

    @Override
    public String context(Supplier<String> event, String key) {
      return null;
    }
  }

  @Test
  void literalsAreNeverShedThoughNobodyDrains() {
    for (int i = 0; i < 2_000_000; i++) {
      census.log("a", INFO, i % 2 == 0 ? "even" : "odd");
    }
    Report report = census.report(Window.ALL, Order.EVENTS);
    assertThat(report.summary().shed()).isEqualTo(Figures.ZERO);
    assertThat(report.rows()).extracting(row -> row.counted().events()).containsOnly(1_000_000L);
  }

  @Test
  void leasedEventsAreExactThroughPausesAndEviction() {
    for (int second = 0; second < 5; second++) {
      census.log("a", INFO, "Sold", 50_000);
      census.pass(1000);
    }
    census.log("a", INFO, "Sold", 50_000);
    long leased = IntStream.range(0, 600).filter(i -> countIfBusy()).count();
    census.log("a", INFO, "Sold");
    census.engine.setEnabled(false);
    census.log("a", INFO, "Sold", 1000);
    census.engine.setEnabled(true);
    assertThat(countIfBusy()).isTrue();
    census.pass(200_000);
    assertThat(countIfBusy()).isFalse();

    long events = 300_002 + leased;
    assertThat(census.rows().get(0).counted()).isEqualTo(new Figures(events, 4 * events, events));
  }

  @Test
  void aStatementThatSlowsDownAndGrowsIsSizedAnew() {
    for (int second = 0; second < 3; second++) {
      logSized(10, 100_000);
      census.pass(1000);
    }
    for (int second = 0; second < 5; second++) {
      logSized(500, 20);
      census.pass(1000);
    }
    assertThat(census.rows().get(0).counted().bytes()).isEqualTo(300_000 * 10 + 100 * 500);
  }

  @Test
  void threadsThatClaimTheSameIdShareNoLease() throws InterruptedException {
    census.log("a", INFO, "Sold", 50_000);
    census.pass(1000);
    long[] leased = new long[1];
    Thread worker =
        new Thread() {
          @Override
          public long getId() {
            return 7_000_000;
          }

          @Override
          public void run() {
            for (int i = 0; i < 5000; i++) {
              census.log("a", INFO, "Sold");
              leased[0] += countIfBusy() ? 1 : 0;
            }
          }
        };
    worker.start();
    worker.join();
    assertThat(leased[0]).isZero();
  }

  @Test
  void leasedEventsKeepTheirContext(@TempDir Path folder) {
    census.rules(folder, "breakdown: [tenant]");
    for (int i = 0; i < 100_000; i++) {
      census.log("a", INFO, new Event("Sold", null, Map.of("tenant", i % 4 == 0 ? "toys" : "tea")));
      census.pass(i % 10_000 == 5000 ? 1000 : 0);
    }
    boolean leased = countIfBusy();
    census.log("a", INFO, "Sold");
    assertThat(leased || countIfBusy()).isTrue();

    Report report = census.report(Window.ALL, Order.EVENTS);
    assertThat(
            report
                .summary()
                .contexts()
                .breakdowns(report.rows().get(0).statement())
                .get("tenant")
                .values())
        .containsExactly(
            new Breakdown.Value("tea", 75_000, 0), new Breakdown.Value("toys", 25_000, 0));
  }

  @Test
  void rareHugeArgumentsOfABusyStatementAreCountedInFull() {
    for (int i = 5000; i <= 1_000_000; i += 5000) {
      logSized(5, 4999);
      logSized(100_000, 1);
      census.pass(i % 100_000 == 0 ? 1000 : 0);
    }
    assertThat(census.rows().get(0).counted().bytes()).isEqualTo(200 * 100_000 + 999_800 * 5);
  }

  @Test
  void aKnownLiteralAllocatesNothing() {
    Event event = new Event("Sold", null, Map.of());
    var threads = (com.sun.management.ThreadMXBean) ManagementFactory.getThreadMXBean();
    census.log("a", INFO, "Sold", 1000);
    threads.getCurrentThreadAllocatedBytes();

    long before = threads.getCurrentThreadAllocatedBytes();
    for (int i = 0; i < 200_000; i++) {
      census.log("a", INFO, event);
    }
    assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan(2000);
  }

  @Test
  void everyEventIsCountedOnceWhileCountersAreEvictedAndStriped() {
    List<String> texts =
        IntStream.range(0, 12_000).mapToObj(i -> TestCensus.word(i).intern()).toList();
    List<Thread> threads =
        IntStream.range(0, 4)
            .mapToObj(seed -> new Thread(() -> logSkewed(texts, new SplittableRandom(seed))))
            .toList();
    threads.forEach(Thread::start);
    while (threads.stream().anyMatch(Thread::isAlive)) {
      census.pass(1000);
    }

    Report report = census.report(Window.ALL, Order.EVENTS);
    assertThat(report.summary().totals().of(INFO).events()).isEqualTo(600_000);
    assertThat(report.summary().totals().of(Level.WARN).events()).isEqualTo(600_000);
    assertThat(census.engine.faults().count()).isZero();
  }

  @Test
  void aSealedCounterRefusesAndAHalfFullOneToo() {
    Counter counter = new Counter(new QueuedEvent("a", INFO, "text", null), 1);
    String megabytes = "x".repeat(1 << 23);
    long[] harvested = new long[2];
    int accepted = 0;
    while (counter.add(megabytes.length(), () -> megabytes, new Lazy(), false)) {
      accepted++;
    }
    counter.harvest(
        true,
        (from, events, bytes) -> {
          harvested[0] = events;
          harvested[1] = bytes;
        });

    assertThat(harvested).containsExactly(accepted, 1L << 34);
    assertThat(counter.add(1, () -> "x", new Lazy(), false)).isFalse();
  }

  @Test
  void bytesFollowArgumentsThatOnlyFormattingCanSize() {
    SplittableRandom random = new SplittableRandom(3);
    long truth = 0;
    for (int i = 0; i < 300_000; i++) {
      String message = "Got " + "é".repeat(random.nextInt(i < 200_000 ? 20 : 300));
      truth += 2L * message.length() - 4;
      census.engine.capture().record("a", INFO, "Got {}", null, 0, () -> message, new Lazy());
      census.pass(i % 20_000 == 0 ? 1000 : 0);
    }
    assertThat(census.rows().get(0).counted().bytes()).isBetween(truth * 9 / 10, truth * 11 / 10);
  }

  @Test
  void bytesOfAYoungStatementRestOnEnoughSamples() {
    for (int seed = 0; seed < 40; seed++) {
      TestCensus one = new TestCensus();
      SplittableRandom random = new SplittableRandom(seed);
      long truth = 0;
      for (int i = 0; i < 9000; i++) {
        String message = "x".repeat(random.nextInt(200));
        truth += message.length();
        if (!one.engine
            .capture()
            .countIfBusy("a", INFO, "Got {}", null, () -> message, new Lazy())) {
          one.engine.capture().record("a", INFO, "Got {}", null, 0, () -> message, new Lazy());
        }
        one.pass(i % 3000 == 2999 ? 1000 : 0);
      }
      assertThat(one.rows().get(0).counted().bytes())
          .isBetween(truth * 95 / 100, truth * 105 / 100);
    }
  }

  @Test
  void applicationCodeThatThrowsOrLogsStopsNoCounting() {
    Lazy details = new Lazy();
    Capture capture = census.engine.capture();
    Supplier<String> throwing =
        () -> {
          throw new StackOverflowError();
        };
    Supplier<String> logging =
        new Supplier<>() {
          @Override
          public String get() {
            capture.record("a", INFO, "Inner {}", null, 0, this, details);
            return "done";
          }
        };
    capture.record("a", INFO, "Throws {}", null, 0, throwing, details);
    capture.recordBuilt("a", INFO, null, null, throwing, details);
    capture.record("a", INFO, "Outer {}", null, 0, logging, details);

    assertThat(census.rows())
        .extracting(row -> row.statement().template() + row.counted().events())
        .containsExactlyInAnyOrder("Throws {}1", "<*>1", "Outer {}1", "Inner {}1");
    assertThat(census.engine.faults().count()).isZero();
  }

  private void logSized(int chars, int times) {
    String message = "x".repeat(chars);
    Capture capture = census.engine.capture();
    for (int i = 0; i < times; i++) {
      if (!capture.countIfBusy("a", INFO, "{}.", null, () -> message, new Lazy())) {
        capture.record("a", INFO, "{}.", null, chars, () -> message, new Lazy());
      }
    }
  }

  private boolean countIfBusy() {
    return census.engine.capture().countIfBusy("a", INFO, "Sold", null, () -> "Sold", new Lazy());
  }

  private void logSkewed(List<String> texts, SplittableRandom random) {
    for (int i = 0; i < 300_000; i++) {
      String text = texts.get((int) Math.pow(texts.size(), random.nextDouble()));
      census.log("a", i % 2 == 0 ? INFO : Level.WARN, text);
    }
  }
}
