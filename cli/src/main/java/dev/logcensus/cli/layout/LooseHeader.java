package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Looks for a header in a line that the layouts of its log do not explain. */
public final class LooseHeader {
  private static final int LONGEST_HEADER = 200;

  /** A word in a line that names a level. */
  public record ShownLevel(Level level, int start, int end) {}

  private LooseHeader() {}

  /**
   * Returns the first word near the start that is written as a level: in capitals, or between
   * brackets, bars or quotes. "Sent error to" has none.
   */
  public static @Nullable ShownLevel findLevel(String line) {
    int limit = Math.min(line.length(), LONGEST_HEADER);
    for (int start = 0, end; start < limit; start = end + 1) {
      end = Chars.skipWord(line, start);
      char before = Chars.at(line, start - 1);
      char after = Chars.at(line, end);
      boolean isEnclosed = "[<|\"'=>".indexOf(before) >= 0 && "]>|\"'<".indexOf(after) >= 0;
      boolean isInName = before == '_' || after == '_' || before == '.' || Chars.isDigit(after);
      if (end - start > 1
          && !isInName
          && (isEnclosed || !Character.isLowerCase(line.charAt(end - 1)))) {
        Level level = LevelNames.ofUnmistakableWord(line.substring(start, end));
        if (level != null) {
          return new ShownLevel(level, start, end);
        }
      }
    }
    return null;
  }

  public static @Nullable Level shownLevel(String line) {
    ShownLevel shown = findLevel(line);
    return shown == null ? null : shown.level;
  }

  /** Returns the fields of a line that has a level, and with it a time or a class, as a header. */
  public static @Nullable LineFields guess(String line) {
    if (Chars.isIndented(line) || findLevel(line) == null) {
      return null;
    }
    Layout layout = HeaderInference.infer(List.of(line), false);
    LineFields fields = layout == null ? null : layout.read(line);
    if (fields == null || !fields.hasLevel) {
      return null;
    }
    fields.reading = Reading.GUESSED;
    boolean beginsWithTime = fields.time != null && line.indexOf(fields.time.text()) <= 2;
    return beginsWithTime || (fields.logger != null && fields.logger.indexOf('.') > 0)
        ? fields
        : null;
  }
}
