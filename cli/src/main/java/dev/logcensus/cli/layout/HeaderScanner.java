package dev.logcensus.cli.layout;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import org.jspecify.annotations.Nullable;

/** Steps through the tokens of one line's header. Spaces, tabs and bars stand between tokens. */
final class HeaderScanner {
  private static final String OPENING = "[({<";
  private static final String CLOSING = "])}>";

  final String line;

  /** Where the last token began and ended. */
  int start;

  int end;

  HeaderScanner(String line) {
    this.line = line;
    end = line.startsWith("####<") ? "####".length() : 0; // WebLogic
  }

  /** Returns where the next token begins. */
  int next() {
    int at = end;
    while (isGap(Chars.at(line, at))) {
      at++;
    }
    return at;
  }

  String token() {
    return line.substring(start, end);
  }

  /** Takes the next token if it is a time, with any brackets around it. */
  @Nullable Timestamp takeTime(TimeFormat pattern) {
    int inner = inside(next());
    Timestamp time = pattern.match(line, inner);
    if (time != null) {
      moveTo(inner + time.text().length());
    }
    return time;
  }

  /**
   * Takes the next token if it is a level, such as {@code WARN}, {@code [warn ]} or {@code
   * [core:warn]}.
   *
   * @param byLetter whether levels are single letters
   */
  @Nullable Level takeLevel(boolean byLetter) {
    int first = next();
    int from = inside(first);
    int close = from > first ? line.indexOf(']', from) : -1;
    int slash = close < 0 || byLetter ? -1 : line.lastIndexOf('/', close);
    if (slash > from
        && Chars.skipWord(line, slash + 1) == close
        && Character.isUpperCase(line.charAt(close - 1))) {
      from = slash + 1; // [thread/LEVEL]
    }
    int to = Chars.skipWord(line, from);
    // Apache puts its module before the level, and Monolog its channel.
    boolean isModule =
        from > first && Chars.at(line, to) == ':' && Chars.isLetter(Chars.at(line, to + 1));
    if (isModule
        || (Chars.at(line, to) == '.' && line.startsWith(": ", Chars.skipLetters(line, to + 1)))) {
      from = to + 1;
      to = Chars.skipLetters(line, from);
    }
    char after = Chars.at(line, to);
    boolean ends = after == 0 || " \t|])>:,".indexOf(after) >= 0 || (byLetter && after == '/');
    if (!ends || (byLetter ? to - from != 1 : to - from < (Chars.at(line, from) < 128 ? 3 : 2))) {
      return null;
    }
    Level level =
        byLetter
            ? LevelNames.ofSign(line.charAt(from))
            : LevelNames.ofWord(line.substring(from, to));
    if (level != null) {
      int padded = Chars.skip(line, to, " ");
      boolean isPadded =
          CLOSING.indexOf(Chars.at(line, padded)) >= 0 || line.startsWith(": ", padded);
      moveTo(after == '/' ? to + 1 : isPadded ? padded : to);
    }
    return level;
  }

  /** Takes the next word, or all that is in the next brackets. Returns false at the line's end. */
  boolean take() {
    start = next();
    end = groupEnd(start);
    if (end == start) {
      while (end < line.length() && !isGap(line.charAt(end)) && line.charAt(end) != '\n') {
        end++;
      }
    } else if (Chars.at(line, end) == ':') {
      end++;
    }
    return end > start;
  }

  boolean isGroup() {
    return end > start && groupEnd(start) > start;
  }

  boolean isNumber() {
    int digits = line.startsWith("-", start) ? start + 1 : start;
    return end > digits && Chars.skipDigits(line, digits) == end;
  }

  /** Whether the token is punctuation, such as {@code -} or {@code ---}. */
  boolean isSeparator() {
    return end > start && Chars.skip(line, start, "-:>=") >= end;
  }

  /** Whether the token is followed by a bar, a tab or padding, as a column is. */
  boolean isDelimited() {
    int spaces = Chars.skip(line, end, " ");
    return end > start && (spaces > end + 1 || "\t|".indexOf(Chars.at(line, spaces)) >= 0);
  }

  private static boolean isGap(char c) {
    return c == ' ' || c == '\t' || c == '|';
  }

  private int inside(int at) {
    return OPENING.indexOf(Chars.at(line, at)) >= 0 ? Chars.skip(line, at + 1, " ") : at;
  }

  /** Ends a time or a level, with the punctuation that closes it. */
  private void moveTo(int to) {
    start = next();
    end = CLOSING.indexOf(Chars.at(line, to)) >= 0 ? to + 1 : to;
    end += ":,".indexOf(Chars.at(line, end)) >= 0 ? 1 : 0;
  }

  /**
   * Returns the index after the bracket that closes the one at {@code open}; if none does, that
   * index.
   */
  private int groupEnd(int open) {
    char opening = Chars.at(line, open);
    int kind = OPENING.indexOf(opening);
    int depth = 0;
    for (int i = open; kind >= 0 && i < line.length(); i++) {
      char c = line.charAt(i);
      depth += c == opening ? 1 : c == CLOSING.charAt(kind) ? -1 : 0;
      if (depth == 0) {
        return i + 1;
      }
      // A thread's name that the layout cut short may have lost an opening or a closing bracket.
      if (c == ']' && Chars.at(line, i + 1) == ' ' && line.indexOf(']', i + 1) < 0) {
        return i + 1;
      }
    }
    return open;
  }
}
