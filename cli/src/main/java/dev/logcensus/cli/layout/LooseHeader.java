package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Looks for a header in a line that the layouts of its log do not explain. */
public final class LooseHeader {
  private static final int LONGEST_HEADER = 200;

  private static final Pattern CLOCK = Pattern.compile("\\d:\\d\\d:\\d\\d");

  /**
   * A word in a line that names a level.
   *
   * @param isInHeader whether it begins the line, follows a time or is in brackets, and so is the
   *     line's own level and not one that its message quotes
   */
  public record ShownLevel(Level level, int start, int end, boolean isInHeader) {}

  private LooseHeader() {}

  /**
   * Returns the first word near the start that is written as a level: in capitals, between
   * brackets, bars or quotes, or before the line's first colon. "Sent error to" has none.
   */
  public static @Nullable ShownLevel findLevel(String line) {
    int limit = Math.min(line.length(), LONGEST_HEADER);
    for (int start = 0, end; start < limit; start = end + 1) {
      end = Chars.skipWord(line, start);
      char before = Chars.at(line, start - 1);
      char after = Chars.at(line, Chars.skip(line, end, " "));
      boolean isBracketed = "[<|*".indexOf(before) >= 0 && "]>|*".indexOf(after) >= 0;
      boolean isLabel = start == 0 && line.startsWith(": ", end);
      boolean isQuoted = "\"'>".indexOf(before) >= 0 && "\"'<".indexOf(after) >= 0;
      if (end - start < 2
          || isPartOfName(line, start, end)
          || !(isBracketed
              || isLabel
              || isQuoted
              || !Character.isLowerCase(line.charAt(end - 1)))) {
        continue;
      }
      String word = line.substring(start, end);
      Level level =
          isLabel && word.equals("fail") ? Level.ERROR : LevelNames.ofUnmistakableWord(word);
      if (level != null) {
        return new ShownLevel(
            level,
            start,
            end,
            start == 0 || isBracketed || (!isQuoted && followsTime(line, start)));
      }
    }
    return null;
  }

  /** Whether a time of day stands before this place. */
  public static boolean followsTime(String line, int at) {
    return CLOCK.matcher(line).region(0, at).find();
  }

  /** As in {@code ERROR_CODE}, or in the setting {@code root=WARN}. */
  private static boolean isPartOfName(String line, int start, int end) {
    char before = Chars.at(line, start - 1);
    char after = Chars.at(line, end);
    return before == '_'
        || after == '_'
        || before == '.'
        || Chars.isDigit(after)
        || (before == '='
            && !line.regionMatches(true, start - "level=".length(), "level", 0, "level".length()));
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
