package dev.logcensus.internal.rules;

import org.jspecify.annotations.Nullable;

/** A logger name, in which {@code *} stands for any text. It also matches that name's children. */
public final class LoggerPattern {
  public static final LoggerPattern ALL = new LoggerPattern("*");

  private final String text;

  /** The literal pieces around the wildcards: one more than there are wildcards. */
  private final String[] pieces;

  public LoggerPattern(String text) {
    this.text = text;
    this.pieces = text.split("\\*+", -1);
  }

  /**
   * Reads one name as a user has typed it, where {@code ROOT} stands for all.
   *
   * @throws IllegalArgumentException for what would be taken for a name and then never match
   */
  public static LoggerPattern parse(String name) {
    if (!isName(name) || isList(name)) {
      throw new IllegalArgumentException(
          "a logger is one name such as com.shop, in which * is the only wildcard, not "
              + Spelling.quote(name));
    }
    return name.equalsIgnoreCase("ROOT") ? ALL : new LoggerPattern(name);
  }

  static boolean isList(String name) {
    return name.chars().anyMatch(c -> c == ',' || c == ';' || c == '|') || name.startsWith("-");
  }

  /** False for a regular expression, a placeholder, or a part of a name. */
  static boolean isName(String name) {
    return !(name.isEmpty()
        || name.contains("\\")
        || name.startsWith("^")
        || name.startsWith(".")
        || name.endsWith(".")
        || name.contains("${"));
  }

  /* Taking each middle piece at its first occurrence leaves the most room for those that follow,
   * so one pass from left to right decides, without backtracking. */
  public boolean matches(String logger) {
    if (!logger.startsWith(pieces[0])) {
      return false;
    }
    int from = pieces[0].length();
    if (pieces.length == 1) {
      return endsSegment(logger, from);
    }
    for (int i = 1; i < pieces.length - 1; i++) {
      int at = logger.indexOf(pieces[i], from);
      if (at < 0) {
        return false;
      }
      from = at + pieces[i].length();
    }
    String last = pieces[pieces.length - 1];
    if (last.isEmpty()) {
      return true;
    }
    for (int at = logger.indexOf(last, from); at >= 0; at = logger.indexOf(last, at + 1)) {
      if (endsSegment(logger, at + last.length())) {
        return true;
      }
    }
    return false;
  }

  /** Whether this matches every logger that the other does. A wildcard is no letter of a name. */
  public boolean includes(LoggerPattern other) {
    return matches(other.text);
  }

  /** The logger of a nested class, {@code Outer$Inner}, is a child of {@code Outer}. */
  private static boolean endsSegment(String logger, int index) {
    return index == logger.length() || logger.charAt(index) == '.' || logger.charAt(index) == '$';
  }

  /** Says why a logger that matches does so. */
  String explain(String logger) {
    if (text.equals(ALL.text)) {
      return "it covers every logger";
    }
    if (pieces.length > 1) {
      return "the logger matches " + text;
    }
    return (logger.equals(text) ? "the logger is " : "the logger is a child of ") + text;
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof LoggerPattern that && text.equals(that.text);
  }

  @Override
  public int hashCode() {
    return text.hashCode();
  }

  @Override
  public String toString() {
    return text;
  }
}
