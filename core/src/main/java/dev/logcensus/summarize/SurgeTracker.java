package dev.logcensus.summarize;

import dev.logcensus.sketch.SurgeDetector;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.Row;
import dev.logcensus.summary.Surges;
import dev.logcensus.summary.Surges.Surge;
import java.util.Comparator;
import java.util.HashMap;
import java.util.Map;

/** A surge detector for each of the busiest statements. Times are milliseconds since the start. */
final class SurgeTracker {
  private static final int ROOM = 2048;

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
  void observe(Row row, boolean isFirst, long now, long wallAtStart, Surges into, News news) {
    Statement statement = row.statement();
    Tracked tracked = byId.get(statement.id());
    if (tracked == null) {
      long quietMillis = isFirst && !continuesOthers(statement) ? now : 0;
      makeRoom(now);
      tracked = new Tracked(statement.family(), new SurgeDetector(now, quietMillis));
      byId.put(statement.id(), tracked);
    }
    tracked.detector.observe(row.likely().events(), now);
    boolean surging = tracked.detector.isSurging(now);
    if (surging) {
      Surge surge = surge(tracked.detector, now, wallAtStart);
      into.add(statement.id(), surge);
      if (!tracked.announced) {
        news.surgeBegan(statement, surge);
      }
    }
    tracked.announced = surging;
  }

  /** Adds where every tracked statement stands now. */
  void report(Surges into, long now, long wallAtStart) {
    byId.forEach((id, tracked) -> into.add(id, surge(tracked.detector, now, wallAtStart)));
  }

  /** A template that was just learned is no newcomer: its events came under other ids before. */
  private boolean continuesOthers(Statement statement) {
    return statement.origin() == Statement.Origin.LEARNED
        && byId.values().stream().anyMatch(tracked -> tracked.family == statement.family());
  }

  private void makeRoom(long now) {
    if (byId.size() >= 2 * ROOM) {
      Comparator<Tracked> quietestFirst =
          Comparator.comparingDouble(
              tracked -> Math.max(tracked.detector.rate(now), tracked.detector.baseline(now)));
      byId.entrySet().stream()
          .sorted(Map.Entry.comparingByValue(quietestFirst))
          .limit(ROOM)
          .map(Map.Entry::getKey)
          .toList()
          .forEach(byId::remove);
    }
  }

  private static Surge surge(SurgeDetector detector, long now, long wallAtStart) {
    return new Surge(
        detector.rate(now),
        detector.baseline(now),
        detector.factor(now),
        detector.isSurging(now) ? Math.max(1, wallAtStart + detector.onsetMillis(now)) : 0);
  }
}
