package dev.logcensus.micrometer;

import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.appender.RunningAgent;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.metrics.Label;
import dev.logcensus.internal.queries.CensusQueries;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tag;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Keeps the logcensus meters of one Micrometer registry up to date. Running it connects them to the
 * census that is now active.
 */
final class RegistryMeters implements Runnable {
  /* Micrometer does not announce a scrape, so reading any meter updates them all, and adds and
   * removes some. A reader may hold a lock of the registry, so it never waits for ours. */

  /** A meter shows the latest value less the offset. */
  private static final class MeterValue {
    final double offset;
    volatile double value;

    MeterValue(double offset, double value) {
      this.offset = offset;
      this.value = value;
    }
  }

  private record Registered(MeterValue cell, Meter meter) {}

  private static final String COUNTER_SUFFIX = "_total";

  private final ReentrantLock lock = new ReentrantLock();
  private final Map<Map<String, String>, Registered> meters = new HashMap<>();
  private final MeterRegistry registry;
  private Supplier<Map<Map<String, String>, Double>> sampler = Map::of;
  private Map<Map<String, String>, Double> shown = Map.of();
  private boolean closed;

  RegistryMeters(MeterRegistry registry) {
    this.registry = registry;
  }

  @Override
  public void run() {
    lock.lock();
    try {
      // The next census has other counts, so no meter is carried over.
      sampler = Map::of;
      update();
      if (!closed) {
        sampler = RunningAgent.activeCensus().newSampler();
        update();
      }
    } catch (RuntimeException | LinkageError fault) {
      Census.get().capture().failed(fault);
    } finally {
      lock.unlock();
    }
  }

  void close() {
    lock.lock();
    try {
      closed = true;
      run();
    } finally {
      lock.unlock();
    }
  }

  private double read(MeterValue cell) {
    if (!lock.isHeldByCurrentThread() && lock.tryLock()) {
      try {
        update();
      } catch (RuntimeException | LinkageError fault) {
        Census.get().capture().failed(fault);
      } finally {
        lock.unlock();
      }
    }
    return cell.value - cell.offset;
  }

  @SuppressWarnings("ReferenceEquality") // a new reading is a new instance
  private void update() {
    Map<Map<String, String>, Double> samples = sampler.get();
    if (samples == shown) {
      return;
    }
    boolean isFirstReading = shown.isEmpty();
    shown = samples;
    for (Map<String, String> series : List.copyOf(meters.keySet())) {
      if (!samples.containsKey(series)) {
        registry.remove(meters.remove(series).meter);
      }
    }
    RegistryStyle style = RegistryStyle.of(registry);
    samples.forEach(
        (series, value) -> {
          Registered registered =
              meters.computeIfAbsent(
                  series, absent -> register(series, value, style, isFirstReading));
          registered.cell.value = value;
        });
  }

  private Registered register(
      Map<String, String> series, double value, RegistryStyle style, boolean isFirstReading) {
    Map<String, String> labels = new HashMap<>(series);
    String fullName = requireNonNull(labels.remove(CensusQueries.SERIES_NAME));
    String help = labels.remove(CensusQueries.SERIES_HELP);
    boolean isCounter = fullName.endsWith(COUNTER_SUFFIX);
    String name = fullName.replaceFirst(COUNTER_SUFFIX + "$", "").replace('_', '.');
    List<Tag> tags =
        labels.entrySet().stream()
            .map(label -> Tag.of(label.getKey(), style.tagValue(label.getValue())))
            .toList();
    // A registry that sends differences would report a counter's whole history as one step. Every
    // counter has a history at the first reading, and so does a statement's when it first gets a
    // series.
    boolean hasPast = isFirstReading || labels.containsKey(Label.ID.key());
    MeterValue cell =
        new MeterValue(isCounter && hasPast && style.sendsDifferences() ? value : 0, value);
    // A meter holds its cell weakly, and its function, and so this binding, strongly.
    return new Registered(
        cell,
        isCounter
            ? FunctionCounter.builder(name, cell, this::read)
                .description(help)
                .tags(tags)
                .register(registry)
            : Gauge.builder(name, cell, this::read)
                .description(help)
                .tags(tags)
                .register(registry));
  }
}
