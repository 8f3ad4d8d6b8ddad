package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import org.jspecify.annotations.Nullable;

/**
 * Locates the time and the level in a log line. These two are the anchors from which the rest of an
 * inferred header is read.
 *
 * @param times null if the layout has no time
 * @param firstAt the most tokens that stand before the earlier of the two
 * @param lastAt the most tokens that stand before the later of the two
 */
record Anchors(@Nullable TimeFormat times, Levels levels, int firstAt, int lastAt) {
  /** How a layout gives the level. */
  enum Levels {
    NONE,
    WORDS,
    LETTERS
  }

  /** What was found in one line. The scanner stands after the last anchor. */
  static final class Found {
    final HeaderScanner scanner;

    /** Where each token before the last anchor begins and ends; -1 for the other anchor. */
    final int[] starts;

    final int[] ends;
    @Nullable Timestamp time;
    @Nullable Level level;
    int timeAt = -1;
    int levelAt = -1;

    Found(String line, int tokens) {
      scanner = new HeaderScanner(line);
      starts = new int[tokens];
      ends = new int[tokens];
    }

    int lastAt() {
      return Math.max(timeAt, levelAt);
    }

    /**
     * Returns the tokens from {@code first} to {@code last} places before the last anchor, or "".
     */
    String before(int first, int last) {
      int from = lastAt() - first;
      int to = lastAt() - last;
      return from < 0 || starts[from] < 0 || starts[to] < 0
          ? ""
          : scanner.line.substring(starts[from], ends[to]);
    }
  }

  /** Returns null unless the line has the time, or in a layout without times the level. */
  @Nullable Found find(String line) {
    Found found = new Found(line, lastAt + 1);
    HeaderScanner scanner = found.scanner;
    int anchorEnd = 0;
    for (int index = 0; index <= lastAt && !isComplete(found); index++) {
      if (index > firstAt && found.lastAt() < 0) {
        return null;
      }
      if (takeAnchor(found, index)) {
        found.starts[index] = -1;
        anchorEnd = scanner.end;
      } else if (scanner.take()) {
        found.starts[index] = scanner.start;
        found.ends[index] = scanner.end;
      } else {
        break;
      }
    }
    scanner.end = anchorEnd;
    return (times != null ? found.time != null : found.level != null) ? found : null;
  }

  boolean isComplete(Found found) {
    return (times == null || found.time != null) && (levels == Levels.NONE || found.level != null);
  }

  private boolean takeAnchor(Found found, int index) {
    if (times != null && found.time == null) {
      found.time = found.scanner.takeTime(times);
      if (found.time != null) {
        found.timeAt = index;
        return true;
      }
    }
    if (levels != Levels.NONE && found.level == null) {
      found.level = found.scanner.takeLevel(levels == Levels.LETTERS);
      found.levelAt = found.level == null ? -1 : index;
      return found.level != null;
    }
    return false;
  }
}
