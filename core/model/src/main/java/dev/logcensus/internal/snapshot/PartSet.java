package dev.logcensus.internal.snapshot;

import static java.util.Comparator.comparingLong;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.Set;
import java.util.TreeMap;

/**
 * A set of {@linkplain Part parts} that share no events, used to detect duplicates and overlaps
 * among snapshots. Adjacent parts are joined, so an unbroken run is always one part.
 */
public final class PartSet {
  /**
   * A wider gap between consecutive parts means that the wall clock jumped. Joining them would
   * distort the rates.
   */
  private static final long MAX_GAP_MILLIS = 2000;

  private final Map<Long, NavigableMap<Long, Part>> byRun = new HashMap<>();

  /** Parts from windows in which nothing was logged. They cover time, but hold no piece. */
  private final Set<Part> idle = new LinkedHashSet<>();

  /** Whether any piece of these parts is here. */
  public boolean touches(List<Part> parts) {
    return parts.stream().anyMatch(part -> piecesHeld(part) > 0);
  }

  /** Whether every piece of these parts is here. */
  public boolean contains(List<Part> parts) {
    return parts.stream().allMatch(part -> piecesHeld(part) == part.pieces());
  }

  /** The parts must not {@linkplain #touches touch} what is here. */
  public void add(List<Part> parts) {
    for (Part part : parts) {
      if (part.pieces() == 0) {
        idle.add(part);
      } else {
        insert(part, byRun.computeIfAbsent(part.source().run(), run -> new TreeMap<>()));
      }
    }
  }

  /** Returns the parts, the earliest first. */
  public List<Part> parts() {
    List<Part> parts = new ArrayList<>(idle);
    byRun.values().forEach(run -> parts.addAll(run.values()));
    parts.sort(
        comparingLong(Part::fromMillis)
            .thenComparingLong(part -> part.source().run())
            .thenComparingLong(Part::firstPiece));
    return List.copyOf(parts);
  }

  private long piecesHeld(Part part) {
    NavigableMap<Long, Part> run = byRun.get(part.source().run());
    long held = 0;
    if (run != null) {
      for (Part other : run.headMap(part.endPiece(), false).descendingMap().values()) {
        if (other.endPiece() <= part.firstPiece()) {
          break;
        }
        held +=
            Math.min(other.endPiece(), part.endPiece())
                - Math.max(other.firstPiece(), part.firstPiece());
      }
    }
    return held;
  }

  private static void insert(Part part, NavigableMap<Long, Part> run) {
    Part joined = part;
    Map.Entry<Long, Part> before = run.lowerEntry(part.firstPiece());
    if (before != null && meet(before.getValue(), part)) {
      joined = join(before.getValue(), joined);
    }
    Part after = run.get(part.endPiece());
    if (after != null && meet(part, after)) {
      run.remove(after.firstPiece());
      joined = join(joined, after);
    }
    run.put(joined.firstPiece(), joined);
  }

  private static boolean meet(Part first, Part second) {
    return first.endPiece() == second.firstPiece()
        && first.source().equals(second.source())
        && Math.abs(second.fromMillis() - first.toMillis()) <= MAX_GAP_MILLIS;
  }

  private static Part join(Part first, Part second) {
    return new Part(
        first.source(),
        Math.max(first.sequence(), second.sequence()),
        first.firstPiece(),
        second.endPiece(),
        Math.min(first.fromMillis(), second.fromMillis()),
        Math.max(first.toMillis(), second.toMillis()),
        first.total().plus(second.total()));
  }
}
