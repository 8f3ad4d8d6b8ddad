package dev.logcensus.internal.summary;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.EnumMap;
import java.util.Map;

/**
 * Holds the summaries behind each {@link Window}: six steps for each, and one summary for all time.
 * They are fed with pieces, which are the numbered summaries of short consecutive intervals. Times
 * are milliseconds since the start, from a monotonic clock. Not thread-safe.
 */
public final class Windows {
  /**
   * With 15 finished steps: 7 MB of rows and first occurrences, 9 MB of sources, causes and
   * variants, and 2 MB of context values at most, at ε = 0.001.
   */
  private static final double BYTES_FOR_ROWS_TIMES_EPSILON = 400;

  private static final long BYTES_FOR_CONTEXTS = 140_000;

  private record Step(long number, long firstPiece, RecoverableSummary summary) {}

  private final Faults faults;
  private final RecoverableSummary all;
  private final Map<Window, Deque<Step>> steps = new EnumMap<>(Window.class);
  private long pieces;

  public Windows(Faults faults) {
    this.faults = faults;
    this.all = new RecoverableSummary(new Summary(), faults);
    for (Window window : Window.EACH) {
      if (window != Window.ALL) {
        steps.put(window, new ArrayDeque<>());
      }
    }
  }

  /** Returns the number for the next piece. */
  public long numberPiece() {
    return pieces++;
  }

  /** Adds the summary of a short stretch that ended at {@code now}. Repeat it if it throws. */
  public void add(Summary piece, long pieceNumber, long now, double epsilon) {
    all.add(piece, pieceNumber);
    long bytesForRows = (long) (BYTES_FOR_ROWS_TIMES_EPSILON / epsilon);
    steps.forEach(
        (window, recent) -> {
          long number = now / window.stepMillis;
          Step last = recent.peekLast();
          if (last == null || last.number < number) {
            if (last != null) {
              last.summary.compact(bytesForRows, BYTES_FOR_CONTEXTS);
            }
            Summary empty = new Summary();
            empty.forgetEvictedIds();
            last = new Step(number, pieceNumber, new RecoverableSummary(empty, faults));
            recent.addLast(last);
          }
          last.summary.add(piece, pieceNumber);
          if (bytesOfRows(last.summary.repaired()) > 3 * bytesForRows) {
            last.summary.compact(2 * bytesForRows, Long.MAX_VALUE);
          }
        });
    expire(now);
  }

  /** Drops the steps that have left their window. */
  public void expire(long now) {
    steps.forEach(
        (window, recent) -> recent.removeIf(step -> step.number < firstStep(window, now)));
  }

  /** Whether any piece so far may have had this statement. */
  public boolean mightHaveCounted(Statement statement) {
    return all.repaired().mightHaveCounted(statement);
  }

  /**
   * Returns a new summary of the window, on which the caller must still call {@link Summary#fold}.
   */
  public Summary copy(Window window, long now) {
    expire(now);
    Summary sum = new Summary();
    Deque<Step> recent = steps.get(window);
    if (recent == null) {
      sum.add(all.repaired());
    } else {
      recent.forEach(step -> sum.add(step.summary.repaired()));
    }
    return sum;
  }

  /** Returns when the window begins. */
  public static long start(Window window, long now) {
    return Math.max(0, firstStep(window, now)) * window.stepMillis;
  }

  /** Returns how many pieces were added before those in the window, as of the last expiry. */
  public long piecesBefore(Window window) {
    Deque<Step> recent = steps.get(window);
    return recent == null ? 0 : recent.isEmpty() ? pieces : recent.getFirst().firstPiece;
  }

  /** Returns how many pieces were added. */
  public long pieces() {
    return pieces;
  }

  private static long bytesOfRows(Summary summary) {
    return summary.rankings.footprint() + summary.firsts().footprint();
  }

  private static long firstStep(Window window, long now) {
    return now / window.stepMillis - Window.STEPS + 1;
  }
}
