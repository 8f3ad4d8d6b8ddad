package dev.logcensus.fleet.merge;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.PartSet;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;

/**
 * Remembers the {@linkplain Part parts} of the snapshots that were already counted, to detect
 * duplicates. It holds one part for each run of a JVM. Once it has forgotten an old part, it
 * reports anything of that age as too old to judge. Not thread-safe.
 */
public final class SeenParts {
  /** Whether a snapshot's events were counted before. */
  public enum Verdict {
    NEW,
    DUPLICATE,
    OVERLAP,
    TOO_OLD
  }

  /** A day longer than a JVM keeps its files by default. */
  static final long MEMORY_MILLIS = Duration.ofDays(32).toMillis();

  /** About 30 MB: 1,000 JVMs that restart three times a day. */
  private static final int MAX_PARTS = 100_000;

  private PartSet coverage = new PartSet();
  private long horizonMillis;

  public Verdict judge(List<Part> parts) {
    if (coverage.touches(parts)) {
      return coverage.contains(parts) ? Verdict.DUPLICATE : Verdict.OVERLAP;
    }
    return parts.stream().anyMatch(part -> part.toMillis() < horizonMillis)
        ? Verdict.TOO_OLD
        : Verdict.NEW;
  }

  /** The parts must be {@link Verdict#NEW}. */
  public void add(List<Part> parts) {
    coverage.add(parts.stream().filter(part -> part.pieces() > 0).toList());
  }

  public void forgetOld(long nowMillis) {
    List<Part> parts = new ArrayList<>(coverage.parts());
    parts.sort(Comparator.comparingLong(Part::toMillis).reversed());
    List<Part> kept = new ArrayList<>();
    for (Part part : parts) {
      if (kept.size() < MAX_PARTS && nowMillis - part.toMillis() <= MEMORY_MILLIS) {
        kept.add(part);
      } else {
        horizonMillis = Math.max(horizonMillis, Math.min(nowMillis, part.toMillis() + 1));
      }
    }
    coverage = new PartSet();
    coverage.add(kept);
  }

  /** Returns these parts as a snapshot without events, so that a snapshot file can store them. */
  public Snapshot asSnapshot() {
    List<Part> parts = new ArrayList<>(coverage.parts());
    parts.add(new Part(new Source("", "", 0), 0, 0, 0, 0, horizonMillis, Figures.ZERO));
    return new Snapshot(parts, new Summary());
  }

  /**
   * Reverses {@link #asSnapshot}. The one part without pieces ends at the time up to which parts
   * were forgotten.
   */
  public static SeenParts of(Snapshot stored) {
    SeenParts seen = new SeenParts();
    seen.add(stored.parts());
    stored.parts().stream()
        .filter(part -> part.pieces() == 0)
        .forEach(part -> seen.horizonMillis = part.toMillis());
    return seen;
  }
}
