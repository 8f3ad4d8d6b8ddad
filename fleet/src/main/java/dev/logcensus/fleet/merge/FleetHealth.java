package dev.logcensus.fleet.merge;

import dev.logcensus.fleet.batch.OffsetRange;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.internal.metrics.Series;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.apache.kafka.common.TopicPartition;

/**
 * Knows whether the fleet is keeping up with Kafka, and says so if it is not. It outlives the
 * states that the merge bolt loads. Thread-safe.
 */
public final class FleetHealth {
  /** Each reader reports every second, even if its partitions are idle. */
  private static final long LONGEST_SILENCE_MILLIS = 20_000;

  private static final long LARGE_LAG = 100_000;

  private record Report(long millis, long lag) {}

  private final Ticker ticker;
  private final Map<TopicPartition, Report> reports = new ConcurrentHashMap<>();
  private final long startedAt;
  private volatile long checkpointAt;

  public FleetHealth(Ticker ticker) {
    this.ticker = ticker;
    startedAt = ticker.wallMillis();
    checkpointAt = startedAt;
  }

  /** Notes that a batch was counted. */
  public void accepted(OffsetRange span) {
    reports.put(span.partition(), new Report(ticker.wallMillis(), span.lag()));
  }

  /** Notes that all that was counted is stored. That says nothing new while no reader reports. */
  public void checkpointed() {
    if (silentMillis() <= LONGEST_SILENCE_MILLIS) {
      checkpointAt = ticker.wallMillis();
    }
  }

  long checkpointMillis() {
    return checkpointAt;
  }

  Map<Series, Double> samples(FleetState state) {
    return Map.of(
        new Series(Metric.FLEET_CHECKPOINT_AGE_SECONDS, Map.of()),
            Math.max(0, ticker.wallMillis() - checkpointAt) / 1000.0,
        new Series(Metric.FLEET_LAG_RECORDS, Map.of()), (double) lag(),
        new Series(Metric.FLEET_LOST_RECORDS_TOTAL, Map.of()), (double) state.lostRecords(),
        new Series(Metric.FLEET_DEAD_LETTERS_TOTAL, Map.of()),
            (double) state.count(FleetState.InputProblem.DEAD_LETTERS));
  }

  long lag() {
    return reports.values().stream().mapToLong(Report::lag).sum();
  }

  /** Returns a sentence for each thing that makes the figures miss events, or an empty text. */
  String problems(FleetState state) {
    List<String> problems = new ArrayList<>();
    if (silentMillis() > LONGEST_SILENCE_MILLIS) {
      problems.add(
          "It has not been able to read Kafka for %d seconds, so its figures are behind. Its last checkpoint is of %s. Check the brokers, and Storm's UI."
              .formatted(silentMillis() / 1000, Instant.ofEpochSecond(checkpointAt / 1000)));
    } else if (lag() >= LARGE_LAG) {
      problems.add("It is %d records behind Kafka.".formatted(lag()));
    }
    if (state.lostRecords() > 0) {
      problems.add(
          "Kafka has deleted %d records before they were read.".formatted(state.lostRecords()));
    }
    if (state.servicesWithoutRoom() > 0) {
      problems.add(
          "At least %d services share the name 'other'. Raise max.services, or check field.service."
              .formatted(state.servicesWithoutRoom()));
    }
    return String.join(" ", problems);
  }

  private long silentMillis() {
    return ticker.wallMillis()
        - reports.values().stream().mapToLong(Report::millis).min().orElse(startedAt);
  }
}
