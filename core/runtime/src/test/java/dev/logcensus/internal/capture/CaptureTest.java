package dev.logcensus.internal.capture;

import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.lang.management.ManagementFactory;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class CaptureTest {
  private final TestCensus census = new TestCensus();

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
  void everyStatementOfAStartGetsAStackThoughNobodyDrains() {
    for (int logger = 0; logger < 700; logger++) {
      for (int i = 0; i < 15; i++) {
        census.log("part" + logger, INFO, "Started worker " + i);
      }
    }

    Summary summary = census.report(Window.ALL, Order.EVENTS).summary();
    assertThat(summary.rows())
        .hasSize(700)
        .filteredOn(row -> summary.sources().main(row.statement()).isEmpty())
        .as("rows with no source, which only a collision of hashes may leave")
        .hasSizeLessThan(7);
  }

  @Test
  void eventsAreExactThroughPausesAndEviction() {
    for (int second = 0; second < 5; second++) {
      census.log("a", INFO, "Sold", 50_000);
      census.pass(1000);
    }
    census.engine.capture().setEnabled(false);
    census.log("a", INFO, "Sold", 1000);
    census.engine.capture().setEnabled(true);
    census.pass(200_000);
    census.log("a", INFO, "Sold", 7);

    assertThat(census.rows().get(0).counted())
        .isEqualTo(new Figures(250_007, 4 * 250_007, 250_007));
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
  void eventsCountedInPlaceKeepTheirContext(@TempDir Path folder) {
    census.rules(folder, "breakdown: [tenant]");
    for (int i = 0; i < 100_000; i++) {
      census.log("a", INFO, new Event("Sold", null, Map.of("tenant", i % 4 == 0 ? "toys" : "tea")));
      census.pass(i % 10_000 == 5000 ? 1000 : 0);
    }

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
    long[] allocated = new long[200];
    for (int batch = 0; batch < allocated.length; batch++) {
      long before = threads.getCurrentThreadAllocatedBytes();
      for (int i = 0; i < 1000; i++) {
        census.log("a", INFO, event);
      }
      allocated[batch] = threads.getCurrentThreadAllocatedBytes() - before;
    }

    // A batch allocates only if a stack is sampled in it, and those grow ever rarer.
    assertThat(Arrays.stream(allocated, 100, 200).filter(bytes -> bytes > 0).count())
        .isLessThan(25);
  }

  @Test
  void everyEventIsCountedOnceWhileStatementsAreEvicted() {
    List<String> texts =
        IntStream.range(0, 40_000).mapToObj(i -> TestCensus.word(i).intern()).toList();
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
  void aCounterThatIsHalfFullRefusesAndItsEventsTakeTheQueue() {
    logSized(1 << 23, 3000);

    assertThat(census.rows().get(0).counted()).isEqualTo(new Figures(3000, 3000L << 23, 3000));
  }

  @Test
  void eventsOfMoreLoggersThanThereIsRoomForKeepTheirType(@TempDir Path folder) {
    census.rules(folder, "types: [{name: tills, logger: till, weight: 3}]");
    for (int i = 0; i < 120_000; i++) {
      census.log((i % 2 == 0 ? "till." : "shop.") + TestCensus.word(i), INFO, "Sold " + i);
    }

    Summary all = census.engine.read(Window.ALL).summary();
    assertThat(all.shed().events()).isPositive();
    assertThat(all.totals().of("tills").events()).isEqualTo(60_000);
    assertThat(all.totals().sum().events()).isEqualTo(120_000);
  }

  private void logSized(int bytes, int times) {
    Event event = new Event("Got {}", null, Map.of());
    Capture capture = census.engine.capture();
    long[] writes = Writes.of(capture.destinations().nowhere, bytes);
    for (int i = 0; i < times; i++) {
      capture.count("a", INFO, event.message(), writes, event, TestCensus.DETAILS);
    }
  }

  private void logSkewed(List<String> texts, SplittableRandom random) {
    for (int i = 0; i < 300_000; i++) {
      String text = texts.get((int) Math.pow(texts.size(), random.nextDouble()));
      census.log("a", i % 2 == 0 ? INFO : Level.WARN, text);
    }
  }
}
