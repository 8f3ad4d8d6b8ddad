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
 *
 * <p>A young JVM that idles has not shown what is usual. So until it has had steady traffic, or has
 * run for so long that quiet must be its normal state, each lull makes the detectors start anew.
 */
final class SurgeTracker {
  private static final int CAPACITY = 2048;

  private static final long STEADY_MILLIS = 60_000;
  private static final long YOUNG_MILLIS = 600_000;

  /** Traffic is at least this many events a second. Health probes come more seldom. */
  private static final double BUSY_RATE = 1.5;

  private static final double MEMORY_SECONDS = 4;
  private static final double LONGEST_TICK_SECONDS = 1.5;

  private static final class Tracked {
    final SurgeDetector detector;
    boolean announced;

    Tracked(SurgeDetector detector) {

      this.detector = detector;
    }
  }

  private final Map<Long, Tracked> byId = new HashMap<>();
  private long trafficSince;
  private long lastTick;
  private double recentEvents;
  private boolean knowsWhatIsUsual;

  /** Takes all events of the interval that ended at {@code now}, before its rows. */
  void beginInterval(long events, long now) {
    double seconds = (double) (now - lastTick) / 1000;
    double earlier = recentEvents * Math.exp(-seconds / MEMORY_SECONDS);
    // A burst, such as that of a start, must not pass for many seconds of traffic.
    recentEvents =
        earlier
            + Math.min((double) events, 2 * BUSY_RATE * Math.min(seconds, LONGEST_TICK_SECONDS));
    lastTick = now;
    knowsWhatIsUsual |= now >= YOUNG_MILLIS;
    if (!knowsWhatIsUsual && recentEvents < BUSY_RATE * MEMORY_SECONDS) {
      trafficSince = now;
      byId.clear();
    }
    knowsWhatIsUsual |= now - trafficSince >= STEADY_MILLIS;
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
      tracked = new Tracked(new SurgeDetector(now, isFirst ? now - trafficSince : 0));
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
