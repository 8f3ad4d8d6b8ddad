package dev.logcensus.micrometer;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.engine.Census;
import dev.logcensus.internal.metrics.Label;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.metrics.Series;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.push.PushMeterRegistry;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;

/** The meters of one registry. Running it brings them in step with the census. */
final class RegistryMeters implements Runnable {
  /* Micrometer does not announce a scrape, so reading any meter updates them all, and adds and
   * removes some. A reader may hold a lock of the registry, so it never waits for ours. */

  private static final class Cell {
    final double origin;
    volatile double value;

    Cell(double origin, double value) {
      this.origin = origin;
      this.value = value;
    }
  }

  private record Registered(Cell cell, Meter meter) {}

  private final ReentrantLock lock = new ReentrantLock();
  private final Map<Series, Registered> meters = new HashMap<>();
  private final Census census;
  private final MeterRegistry registry;
  private final Metrics metrics;
  private Map<Series, Double> shown = Map.of();
  private boolean closed;

  RegistryMeters(Census census, MeterRegistry registry) {
    this.census = census;
    this.registry = registry;
    this.metrics = new Metrics(census.backend(), Ticker.SYSTEM);
  }

  @Override
  public void run() {
    lock.lock();
    try {
      update();
    } finally {
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      update();
    } finally {
      lock.unlock();
    }
  }

  private double read(Cell cell) {
    if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        update();
      } finally {
        lock.unlock();
      }
    }
    return cell.value - cell.origin;
  }

  @SuppressWarnings("ReferenceEquality") // a new instance is how a new reading is told
  private void update() {
    try {
      Map<Series, Double> samples = closed || !census.isRunning() ? Map.of() : metrics.samples();
      if (samples != shown) {
        shown = samples;
        show(samples);
      }
    } catch (RuntimeException | LinkageError fault) {
      census.backend().faults().add(fault);
    }
  }

  private void show(Map<Series, Double> samples) {
    for (Series series : List.copyOf(meters.keySet())) {
      if (!samples.containsKey(series)) {
        registry.remove(meters.remove(series).meter);
      }
    }
    samples.forEach(
        (series, value) ->
            meters.computeIfAbsent(series, absent -> register(series, value)).cell.value = value);
  }

  private Registered register(Series series, double value) {
    Metric metric = series.metric();
    String name = metric.fullName().replaceFirst("_total$", "").replace('_', '.');
    List<Tag> tags =
        series.labels().entrySet().stream()
            .map(label -> Tag.of(label.getKey().key(), label.getValue()))
            .toList();
    // A registry that sends differences would report a statement's past as one step's worth.
    boolean fromZero =
        metric.isCounter() && series.labels().containsKey(Label.ID) && pushes(registry);
    Cell cell = new Cell(fromZero ? value : 0, value);
    // A meter holds its cell weakly, and its function, and so this binding, strongly.
    return new Registered(
        cell,
        metric.isCounter()
            ? FunctionCounter.builder(name, cell, this::read)
                .description(metric.help())
                .tags(tags)
                .register(registry)
            : Gauge.builder(name, cell, this::read)
                .description(metric.help())
                .tags(tags)
                .register(registry));
  }

  private static boolean pushes(MeterRegistry registry) {
    return registry instanceof CompositeMeterRegistry composite
        ? composite.getRegistries().stream().anyMatch(RegistryMeters::pushes)
        : registry instanceof PushMeterRegistry;
  }
}
