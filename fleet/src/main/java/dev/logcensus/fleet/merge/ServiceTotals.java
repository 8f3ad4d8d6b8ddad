package dev.logcensus.fleet.merge;

import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.summary.Windows;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * Holds the recent windows and the all-time summary of one service, or of the whole fleet. Not
 * thread-safe.
 */
final class ServiceTotals {
  private static final long REPORTING_MILLIS = Duration.ofMinutes(5).toMillis();
  private static final int STRAGGLERS_ONE_IN = 100;
  private static final int MAX_INSTANCES = 100_000;

  private final Source source;
  private final Windows recent;
  private final Map<List<String>, Long> heardAt = new HashMap<>();

  /**
   * Unlike the all-time summary in {@link Windows}, this includes late data and survives a restart.
   */
  private final Summary all = new Summary();

  private long sinceMillis;
  private long additions;
  private long addedAt;

  ServiceTotals(Source source, long sinceMillis, Faults faults) {
    this.source = source;
    this.recent = new Windows(faults);
    this.sinceMillis = sinceMillis;
    this.addedAt = sinceMillis;
  }

  /** Restores the totals from what {@link #encode} stored. */
  static ServiceTotals resume(Snapshot stored, Faults faults) {
    Part part = stored.parts().get(0);
    ServiceTotals serviceTotals = new ServiceTotals(part.source(), part.fromMillis(), faults);
    serviceTotals.addToAll(stored, part.toMillis());
    serviceTotals.additions = part.endPiece();
    return serviceTotals;
  }

  void addToAll(Snapshot snapshot, long nowMillis) {
    // A few stragglers say nothing of the time between them and the rest, and would dilute every
    // rate.
    if (snapshot.summary().totals().sum().events() >= events() / STRAGGLERS_ONE_IN) {
      sinceMillis = Math.min(sinceMillis, snapshot.fromMillis());
    }
    all.add(snapshot.summary());
    // Surges expire only with a window, so the all-time summary would keep them for ever.
    all.surges().clear();
    additions++;
    addedAt = nowMillis;
  }

  void addToWindows(Snapshot snapshot, long nowMillis, double epsilon) {
    recent.add(snapshot.summary(), recent.numberPiece(), nowMillis, epsilon);
    for (Part part : snapshot.parts()) {
      List<String> instance =
          List.of(part.source().service(), SizeLimits.name(part.source().instance()));
      if (heardAt.size() < MAX_INSTANCES || heardAt.containsKey(instance)) {
        heardAt.put(instance, nowMillis);
      }
    }
  }

  /** Drops what has left the windows. */
  void expire(long nowMillis) {
    recent.expire(nowMillis);
    heardAt.values().removeIf(millis -> nowMillis - millis > REPORTING_MILLIS);
  }

  int instances(long nowMillis) {
    expire(nowMillis);
    return heardAt.size();
  }

  long events() {
    return all.totals().sum().events();
  }

  long addedAt() {
    return addedAt;
  }

  /** Returns a copy of the window, on which the caller must still call {@link Summary#fold}. */
  Snapshot copy(Window window, long nowMillis) {
    if (window != Window.ALL) {
      long from = Math.max(sinceMillis, Windows.start(window, nowMillis));
      return snapshot(recent.copy(window, nowMillis), from, nowMillis);
    }
    return snapshot(all.copy(), sinceMillis, nowMillis);
  }

  /**
   * Encodes the all-time summary for {@link #resume}. Similar templates are merged first, so that
   * outdated ones do not take up rows.
   */
  byte[] encode() {
    all.fold(List.of());
    return SnapshotCodec.encode(snapshot(all, sinceMillis, addedAt));
  }

  private Snapshot snapshot(Summary summary, long from, long to) {
    Part part = new Part(source, 0, 0, additions, from, Math.max(from, to), summary.totals().sum());
    return new Snapshot(List.of(part), summary);
  }
}
