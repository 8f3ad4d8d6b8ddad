package dev.logcensus.internal.code;

import dev.logcensus.internal.code.Expression.Constant;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The three ways in which a format marks the places of its arguments. */
public enum Placeholders {
  /** SLF4J's and Log4j's {@code {}}. */
  BRACES("\\\\\\\\(?=\\{})|\\\\\\{}|\\{}"),

  /** {@code %s}, as in {@link java.util.Formatter}. The space flag is too common in prose. */
  PRINTF(
      "%(?:(\\d{1,2})\\$)?[-#+0,(<]{0,4}\\d{0,3}(?:\\.\\d{1,3})?(?:[tT][a-zA-Z]|[sSdfxXbBcCeEgGhHoaAn%])"),

  /** {@code {0}}, as in {@link java.text.MessageFormat}, where an apostrophe quotes. */
  INDEXED("'[^']{0,999}+'?|\\{(\\d{1,2})(?:,(?:[^{}]{1,200}+|\\{[^{}]{0,50}+}){0,20}+)?}");

  @SuppressWarnings("ImmutableEnumChecker") // A Pattern is immutable.
  private final Pattern marks;

  Placeholders(String marks) {
    this.marks = Pattern.compile(marks);
  }

  /** Whether a format has a letter outside its placeholders, unlike {@code "[{}] %s"}. */
  public static boolean hasWords(String format) {
    // Logging threads ask this, so only an unusual placeholder is read with an expression.
    for (int at = 0; at < format.length(); at++) {
      char next = format.charAt(at);
      if (Character.isLetter(next)) {
        return true;
      }
      if (next == '%' && (format.startsWith("s", at + 1) || format.startsWith("d", at + 1))) {
        at++;
      } else if (next == '%'
          || (next == '{' && format.startsWith(",", digitsEnd(format, at + 1)))) {
        Matcher mark = (next == '%' ? PRINTF : INDEXED).marks.matcher(format);
        at = mark.region(at, format.length()).lookingAt() ? mark.end() - 1 : at;
      }
    }
    return false;
  }

  private static int digitsEnd(String format, int from) {
    int end = from;
    while (end < format.length() && Character.isDigit(format.charAt(end))) {
      end++;
    }
    return end;
  }

  /** Returns the runs of letters outside placeholders. */
  static int countWords(String format) {
    String bare = PRINTF.marks.matcher(format).replaceAll(" ");
    bare = INDEXED.marks.matcher(bare.replace('\'', ' ')).replaceAll(" ");
    int words = 0;
    for (int i = 0; i < bare.length(); i++) {
      if (Character.isLetter(bare.charAt(i))
          && (i == 0 || !Character.isLetter(bare.charAt(i - 1)))) {
        words++;
      }
    }
    return words;
  }

  /**
   * Returns the format's own text, with what {@code arguments} gives in place of each placeholder.
   */
  List<Expression> split(String format, IntFunction<Expression> arguments) {
    List<Expression> parts = new ArrayList<>();
    StringBuilder text = new StringBuilder();
    Matcher mark = marks.matcher(format);
    int next = 0;
    int copied = 0;
    while (mark.find()) {
      text.append(format, copied, mark.start());
      copied = mark.end();
      String found = mark.group();
      if (found.startsWith("\\")) {
        text.append(found, 1, found.length());
      } else if (found.startsWith("'")) {
        text.append(found.equals("''") ? "'" : found.replace("'", ""));
      } else if (found.equals("%%")) {
        text.append('%');
      } else {
        parts.add(new Constant(text.toString()));
        text.setLength(0);
        String index = this == BRACES ? null : mark.group(1);
        // A line separator differs between systems, and ids must not.
        parts.add(
            found.equals("%n")
                ? Expression.Hole.HOLE
                : arguments.apply(
                    index == null ? next++ : Integer.parseInt(index) - (this == PRINTF ? 1 : 0)));
      }
    }
    parts.add(new Constant(text.append(format, copied, format.length()).toString()));
    return parts;
  }

  /** Whether the format has a place for an argument in this style. */
  boolean occursIn(String format) {
    return format.indexOf(this == PRINTF ? '%' : '{') >= 0
        && split(format, index -> Expression.Hole.HOLE).size() > 1;
  }
}
