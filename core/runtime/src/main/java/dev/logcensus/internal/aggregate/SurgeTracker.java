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
import java.util.Map;

/**
 * Runs a {@link SurgeDetector} for each of the busiest statements, and announces surges. Times are
 * milliseconds since the start.
 */
final class SurgeTracker {
  private static final int CAPACITY = 2048;

  private static final class Tracked {

    final SurgeDetector detector;
    boolean announced;

    Tracked(SurgeDetector detector) {

      this.detector = detector;
    }
  }

  private final Map<Long, Tracked> byId = new HashMap<>();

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
      tracked = new Tracked(new SurgeDetector(now, isFirst ? now : 0));
      BoundedMaps.prune(byId, CAPACITY, quietestFirst(now));
      byId.put(statement.id(), tracked);
    }
    tracked.detector.observe(row.likely().events(), now);
    boolean surging = tracked.detector.isSurging(now);
    if (surging) {
      Surge surge = surge(tracked.detector, now, wallAtStart);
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
    byId.forEach((id, tracked) -> into.add(id, surge(tracked.detector, now, wallAtStart)));
  }

  private static Comparator<Tracked> quietestFirst(long now) {
    return Comparator.comparingDouble(
        tracked -> Math.max(tracked.detector.rate(now), tracked.detector.baseline(now)));
  }

  private static Surge surge(SurgeDetector detector, long now, long wallAtStart) {
    return new Surge(
        detector.rate(now),
        detector.baseline(now),
        detector.factor(now),
        detector.isSurging(now) ? Math.max(1, wallAtStart + detector.onsetMillis(now)) : 0);
  }
}
