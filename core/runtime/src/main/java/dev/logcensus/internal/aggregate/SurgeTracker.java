package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.sketch.SurgeDetector;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.BoundedMaps;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Surges;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.Comparator;
import java.util.DoubleSummaryStatistics;
import java.util.HashMap;
import java.util.Map;

/** A surge detector for each of the busiest statements. Times are milliseconds since the start. */
final class SurgeTracker {
  private static final int ROOM = 2048;
  private static final long INHERITED_SECONDS = 60;

  private static final class Tracked {
    final long family;
    final SurgeDetector detector;
    boolean announced;

    Tracked(long family, SurgeDetector detector) {
      this.family = family;
      this.detector = detector;
    }
  }

  private final Map<Long, Tracked> byId = new HashMap<>();

  /**
   * Adds a row of the piece that ended at {@code now}.
   *
   * @param wallAtStart what turns our times into the wall clock's
   * @param into gets the surge, if there is one
   */
  void observe(
      Row row, boolean isFirst, long now, long wallAtStart, Surges into, CensusListener news) {
    Statement statement = row.statement();
    Tracked tracked = byId.get(statement.id());
    if (tracked == null) {
      tracked = new Tracked(statement.family(), detectorFor(statement, isFirst, now));
      BoundedMaps.prune(byId, ROOM, quietestFirst(now));
      byId.put(statement.id(), tracked);
    }
    tracked.detector.observe(row.likely().events(), now);
    boolean surging = tracked.detector.isSurging(now);
    if (surging) {
      Surge surge = surge(tracked.detector, now, wallAtStart);
      into.add(statement.id(), surge);
      if (!tracked.announced) {
        news.surgeBegan(statement, row.type(), surge);
      }
    }
    tracked.announced = surging;
  }

  /** Adds where every tracked statement stands now. */
  void report(Surges into, long now, long wallAtStart) {
    byId.forEach((id, tracked) -> into.add(id, surge(tracked.detector, now, wallAtStart)));
  }

  /**
   * A template that was just learned had its events under other ids before. It starts from the rate
   * of its whole family, which errs towards no surge.
   */
  private SurgeDetector detectorFor(Statement statement, boolean isFirst, long now) {
    DoubleSummaryStatistics family = new DoubleSummaryStatistics();
    if (statement.origin() == Statement.Origin.LEARNED) {
      byId.values().stream()
          .filter(tracked -> tracked.family == statement.family())
          .forEach(tracked -> family.accept(tracked.detector.baseline(now)));
    }
    if (family.getCount() == 0) {
      return new SurgeDetector(now, isFirst ? now : 0);
    }
    long seconds = Math.min(INHERITED_SECONDS, now / 1000);
    SurgeDetector detector = new SurgeDetector(now - 1000 * seconds, 0);
    for (long ago = seconds - 1; ago > 0; ago--) {
      long events = Math.round(family.getSum() * ago) - Math.round(family.getSum() * (ago - 1));
      detector.observe(events, now - 1000 * ago);
    }
    return detector;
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
