package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.sketch.SurgeDetector;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BoundedMaps;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Runs a {@link SurgeDetector} for each of the busiest statements, and announces surges. Times are
 * milliseconds since the start.
 *
 * <p>An idle JVM has not shown what is usual. When traffic comes to it, its statements are not
 * flagged, and their usual rates are learned anew once that traffic has lasted. Traffic is told
 * from an outage by being mostly below WARN. In a JVM that is no longer young this spares only
 * warnings and errors, since a flood of INFO is news there.
 */
final class SurgeTracker {
  private static final int CAPACITY = 2048;
  private static final long YOUNG_MILLIS = 600_000;
  private static final long LASTING_MILLIS = 20_000;

  /** Whatever a JVM has logged this early may have been only its start. */
  private static final long START_MILLIS = 30_000;

  /** A JVM idles with fewer routine events a second, such as those of health probes. */
  private static final double IDLE_RATE = 4;

  private static final class Tracked {
    final boolean isSevere;
    SurgeDetector detector;
    boolean announced;

    Tracked(boolean isSevere, SurgeDetector detector) {
      this.isSevere = isSevere;
      this.detector = detector;
    }
  }

  private final Map<Long, Tracked> byId = new HashMap<>();
  private final SurgeDetector severe = new SurgeDetector(0, 0);

  /** Of the events below WARN. */
  private SurgeDetector routine = new SurgeDetector(0, 0);

  private long trafficSince;
  private boolean isTrafficArriving;

  /**
   * Takes the interval that ended at {@code now}, before its rows. {@code firsts} are those of new
   * statements.
   */
  void beginInterval(List<Row> rows, List<Row> firsts, long now) {
    // The lines of a start, each of which is new, are no traffic.
    routine.observe(events(rows, false) - events(firsts, false), now);
    severe.observe(events(rows, true), now);
    isTrafficArriving =
        routine.isSurging(now)
            && (routine.baseline(now) < IDLE_RATE || routine.onsetMillis(now) < START_MILLIS)
            && 2 * severe.rate(now) < routine.rate(now);
    if (isTrafficArriving && now - routine.onsetMillis(now) >= LASTING_MILLIS) {
      for (Tracked tracked : byId.values()) {
        if (isSpared(tracked, now)) {
          tracked.detector = new SurgeDetector(now, 0);
        }
      }
      routine = new SurgeDetector(now, 0);
      trafficSince = now;
    }
  }

  /**
   * Adds a row of the interval that ended at {@code now}.
   *
   * @param wallAtStart the wall-clock time at which {@code now} was 0
   * @param piece the interval's summary, which gets the surge if there is one
   */
  void observe(
      Row row,
      boolean isFirst,
      long now,
      long wallAtStart,
      Summary piece,
      CensusListener listener) {
    Statement statement = row.statement();
    Tracked tracked = byId.get(statement.id());
    if (tracked == null) {
      tracked =
          new Tracked(
              statement.level().isSevere(),
              new SurgeDetector(now, isFirst ? now - trafficSince : 0));
      BoundedMaps.prune(byId, CAPACITY, quietestFirst(now));
      byId.put(statement.id(), tracked);
    }
    tracked.detector.observe(row.likely().events(), now);
    boolean surging = isSurging(tracked, now);
    if (surging) {
      Surge surge = surge(tracked, now, wallAtStart);
      piece.surges().add(statement.id(), surge);
      if (!tracked.announced) {
        listener.surgeBegan(
            statement, row.type(), surge, piece.sources().main(statement).orElse(null));
      }
    }
    tracked.announced = surging;
  }

  /** Adds the current rate and baseline of every tracked statement. */
  void report(Surges into, long now, long wallAtStart) {
    byId.forEach((id, tracked) -> into.add(id, surge(tracked, now, wallAtStart)));
  }

  private static Comparator<Tracked> quietestFirst(long now) {
    return Comparator.comparingDouble(
        tracked -> Math.max(tracked.detector.rate(now), tracked.detector.baseline(now)));
  }

  private static long events(List<Row> rows, boolean isSevere) {
    return rows.stream()
        .filter(row -> row.statement().level().isSevere() == isSevere)
        .mapToLong(row -> row.likely().events())
        .sum();
  }

  private boolean isSpared(Tracked tracked, long now) {
    return isTrafficArriving && (tracked.isSevere || now < YOUNG_MILLIS);
  }

  private boolean isSurging(Tracked tracked, long now) {
    return tracked.detector.isSurging(now) && !isSpared(tracked, now);
  }

  private Surge surge(Tracked tracked, long now, long wallAtStart) {
    SurgeDetector detector = tracked.detector;
    return new Surge(
        detector.rate(now),
        detector.baseline(now),
        detector.factor(now),
        isSurging(tracked, now) ? Math.max(1, wallAtStart + detector.onsetMillis(now)) : 0);
  }
}
