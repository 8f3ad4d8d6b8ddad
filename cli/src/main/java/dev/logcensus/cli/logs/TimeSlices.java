package dev.logcensus.cli.logs;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.records.EventCounts;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Window;
import java.util.Arrays;
import java.util.NavigableMap;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * Divides the counts of a log into equal stretches of time, like a folder of snapshots, so that a
 * window and a chart can be read from them. The number of slices is bounded, however long the log.
 */
final class TimeSlices {
  private static final long SECOND = 1000;
  private static final long WHOLE = Long.MAX_VALUE;
  static final int MOST_SLICES = 120;
  private static final int SLICES_IN_A_WINDOW = 12;

  /** Each divides the next, so that slices can be joined. After the last, they double. */
  private static final long[] STEP_SECONDS = {
    1, 5, 15, 30, 60, 300, 900, 1800, 3600, 10_800, 21_600, 43_200, 86_400
  };

  /** With many slices, each is cut down to about 2,000 rows. */
  private static final long BYTES_PER_SLICE = 500_000;

  private final double epsilon;
  private final Window window;
  private long step;

  /** By their starts. With a window, the first also holds all that came before it. */
  private NavigableMap<Long, EventCounts<FileProgress>> slices = new TreeMap<>();

  private @Nullable EventCounts<FileProgress> current;

  /** Without a window or a chart, there is one slice for all time. */
  TimeSlices(double epsilon, Window window, boolean forChart) {
    this.epsilon = epsilon;
    this.window = window;
    step = window != Window.ALL ? window.millis() / SLICES_IN_A_WINDOW : forChart ? SECOND : WHOLE;
  }

  /** Returns where the slice around a time starts. */
  long start(long millis) {
    return step == WHOLE ? 0 : Math.floorDiv(millis, step) * step;
  }

  long end(long millis) {
    return step == WHOLE ? WHOLE : start(millis) + step;
  }

  /** Returns the counts of the slice around a time. They are valid until the next call. */
  @SuppressWarnings("ReferenceEquality")
  EventCounts<FileProgress> at(long millis) {
    if (!slices.containsKey(start(millis))) {
      slices.put(start(millis), new EventCounts<>(epsilon, BytesMeaning.WRITTEN));
      bound();
    }
    EventCounts<FileProgress> counts = slices.get(keyOf(millis));
    if (current != null
        && current != counts
        && window == Window.ALL
        && current.summary().distinctStatements() > 1000) {
      current.summary().compact(BYTES_PER_SLICE, 0);
    }
    current = requireNonNull(counts);
    return counts;
  }

  /** Returns the key in {@link #all} of the slice that holds a time. */
  long keyOf(long millis) {
    return requireNonNullElse(slices.floorKey(start(millis)), slices.firstKey());
  }

  NavigableMap<Long, EventCounts<FileProgress>> all() {
    return slices;
  }

  private void bound() {
    if (window != Window.ALL) {
      long oldest = slices.lastKey() - window.millis() - step;
      for (Long second = slices.higherKey(slices.firstKey());
          second != null && second < oldest;
          second = slices.higherKey(second)) {
        EventCounts<FileProgress> first = slices.pollFirstEntry().getValue();
        first.add(requireNonNull(slices.get(second)));
        slices.put(second, first);
      }
      return;
    }
    while ((slices.lastKey() - slices.firstKey()) / step >= MOST_SLICES) {
      step =
          Arrays.stream(STEP_SECONDS)
              .map(it -> it * SECOND)
              .filter(it -> it > step)
              .findFirst()
              .orElse(2 * step);
      NavigableMap<Long, EventCounts<FileProgress>> finer = slices;
      slices = new TreeMap<>();
      finer.forEach(
          (start, counts) -> {
            EventCounts<FileProgress> held = slices.putIfAbsent(start(start), counts);
            if (held != null) {
              held.add(counts);
              held.summary().compact(BYTES_PER_SLICE, 0);
            }
          });
    }
  }
}
