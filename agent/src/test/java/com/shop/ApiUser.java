package com.shop;

import dev.logcensus.LogCensus;
import dev.logcensus.LogStatement;
import dev.logcensus.RankBy;
import dev.logcensus.StatementListener;
import dev.logcensus.TimeWindow;
import dev.logcensus.micrometer.CensusMetrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Measurement;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.TreeSet;
import java.util.concurrent.Callable;
import java.util.concurrent.CopyOnWriteArrayList;

/** Says what the Java API and Micrometer know. It listens and binds at its first call only. */
public final class ApiUser implements Callable<String> {
  private static final MeterRegistry REGISTRY = new SimpleMeterRegistry();
  private static final CensusMetrics BINDER = new CensusMetrics();
  private static final List<String> HEARD = new CopyOnWriteArrayList<>();

  static {
    BINDER.bindTo(REGISTRY);
    LogCensus.listen(
        new StatementListener() {
          @Override
          public void onNewStatement(LogStatement statement) {
            HEARD.add(statement.logger());
          }
        });
  }

  public ApiUser(String unused) {}

  @Override
  public String call() {
    // As a scrape does, since reading any meter adds those that have left 0.
    REGISTRY.getMeters().forEach(meter -> meter.measure().forEach(Measurement::getValue));
    double metered =
        REGISTRY.find("logcensus.events").functionCounters().stream()
            .mapToDouble(FunctionCounter::count)
            .sum();
    return "counting %s, ranked %d, metered %.0f, heard %s"
        .formatted(
            LogCensus.isCounting(),
            LogCensus.top(TimeWindow.ALL, RankBy.EVENTS, 1).events(),
            metered,
            new TreeSet<>(HEARD));
  }
}
