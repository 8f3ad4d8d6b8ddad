package dev.logcensus.internal.capture;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.Window;
import java.lang.ref.WeakReference;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ContextPagesTest {
  private final TestCensus census = new TestCensus();
  @TempDir Path folder;

  @Test
  void moreThreadsThanStripesLoseAndDoubleNoValue() {
    census.rules(folder, "breakdown: [tenant]");
    List<Thread> threads =
        IntStream.range(0, 40)
            .mapToObj(number -> new Thread(() -> log(INFO, "tenant" + number % 4, 500)))
            .toList();
    threads.forEach(Thread::start);
    while (threads.stream().anyMatch(Thread::isAlive)) {
      census.pass(500);
    }

    assertThat(tenants(INFO).values())
        .extracting(Breakdown.Value::events)
        .containsExactly(5000L, 5000L, 5000L, 5000L);
  }

  @Test
  void aFloodThatNobodyDrainsIsCountedAndSparesTheValuesOfErrors() {
    census.rules(folder, "breakdown: [tenant]");
    for (int i = 0; i < 1000; i++) {
      log(INFO, "tea", 600);
      log(ERROR, "toys", 1);
    }

    long shed = ReportJson.of(report()).get("contextShed").getAsLong();
    assertThat(shed).isGreaterThan(200_000);
    assertThat(tenants(INFO).events()).isEqualTo(600_000 - shed);
    assertThat(tenants(INFO).atLeast()).isTrue();
    assertThat(tenants(ERROR).values()).containsExactly(new Breakdown.Value("toys", 1000, 0));
    assertThat(report().total().events()).isEqualTo(601_000);
  }

  @Test
  void aValueThatAllEventsOfARequestShareTakesItsRoomOnce() {
    census.rules(folder, "{breakdown: [tenant], distinct: {users: user}}");
    for (int request = 0; request < 2000; request++) {
      Event event =
          new Event("Sold", null, Map.of("tenant", "tea".repeat(2), "user", "u" + request));
      for (int i = 0; i < 30; i++) {
        census.log("a", INFO, event);
      }
    }

    assertThat(tenants(INFO).values()).containsExactly(new Breakdown.Value("teatea", 60_000, 0));
    assertThat(report().summary().contexts().unexamined()).isZero();
  }

  @Test
  void aDistinctValueIsNotKeptPastATick() {
    census.rules(folder, "distinct: {tenants: tenant}");
    log(INFO, "tea", 3);
    WeakReference<String> value = logFreshValue();
    census.pass(1000);
    System.gc();

    assertThat(value.get()).isNull();
    assertThat(report().summary().contexts().distinct().get("tenants").count()).isEqualTo(2);
  }

  private WeakReference<String> logFreshValue() {
    String value = "toys".repeat(2);
    log(INFO, value, 1);
    return new WeakReference<>(value);
  }

  private void log(Level level, String tenant, int times) {
    Event event = new Event("Sold", null, Map.of("tenant", tenant));
    for (int i = 0; i < times; i++) {
      census.log("a", level, event);
    }
  }

  private Report report() {
    return census.report(Window.ALL, Order.EVENTS);
  }

  private Breakdown tenants(Level level) {
    Report report = report();
    return report.rows().stream()
        .filter(row -> row.statement().level() == level)
        .map(row -> report.summary().contexts().breakdowns(row.statement()).get("tenant"))
        .findFirst()
        .orElseThrow();
  }
}
