package dev.logcensus.cli.layout;

import org.jspecify.annotations.Nullable;

/** A kind of field between the time and level of a header and its message. */
enum HeaderColumn {
  SEPARATOR,
  NUMBER,
  /** In brackets: a thread, a context or a logger. */
  GROUP,
  /** Followed by a bar, a tab or padding. */
  DELIMITED,
  /** A word, such as a class's name or syslog's host. */
  WORD,
  /** All up to a dash or a colon. The token before that may be the logger. */
  UP_TO_SEPARATOR,
  /** The same, where the logger is a class that other fields follow. */
  CLASS_UP_TO_SEPARATOR,
  /** Syslog's program, which may be several words, up to a colon. */
  TAG;

  private static final int MOST_TOKENS = 10;
  private static final int MOST_WORDS_IN_A_TAG = 4;

  /**
   * Takes this column, and returns the part of it that may name the logger. If the line has no such
   * column, it returns null and leaves the scanner where it was.
   */
  @Nullable String take(HeaderScanner scanner) {
    int before = scanner.end;
    String taken =
        switch (this) {
          case UP_TO_SEPARATOR -> upToSeparator(scanner);
          case CLASS_UP_TO_SEPARATOR -> classUpToSeparator(scanner);
          case TAG -> tag(scanner);
          default -> scanner.take() && fits(scanner) ? scanner.token() : null;
        };
    scanner.end = taken == null ? before : scanner.end;
    return taken;
  }

  private boolean fits(HeaderScanner scanner) {
    return switch (this) {
      case SEPARATOR -> scanner.isSeparator();
      case NUMBER -> scanner.isNumber();
      case GROUP -> scanner.isGroup();
      case DELIMITED -> scanner.isDelimited();
      default -> true;
    };
  }

  private static @Nullable String upToSeparator(HeaderScanner scanner) {
    int lastStart = -1;
    int lastEnd = -1;
    for (int tokens = 0; tokens < MOST_TOKENS && scanner.take(); tokens++) {
      char last = scanner.line.charAt(scanner.end - 1);
      boolean isAlone = scanner.end - scanner.start == 1;
      if (isAlone && (last == '-' || last == ':')) {
        if (lastStart >= 0) {
          return scanner.line.substring(lastStart, lastEnd);
        }
      } else if (last == ':') {
        return scanner.token();
      } else if (Chars.isLetter(last) || !scanner.isSeparator()) {
        lastStart = scanner.start;
        lastEnd = scanner.end;
      }
    }
    return null;
  }

  private static @Nullable String classUpToSeparator(HeaderScanner scanner) {
    int from = scanner.end;
    int to = upToSeparator(scanner) == null ? from : scanner.end;
    String name = null;
    scanner.end = from;
    while (scanner.end < to && scanner.take()) {
      boolean isWord =
          Chars.isLetter(scanner.line.charAt(scanner.start)) && LoggerNames.isName(scanner.token());
      name =
          isWord && (name == null || LoggerNames.isClassLike(scanner.token()))
              ? scanner.token()
              : name;
    }
    return name;
  }

  private static @Nullable String tag(HeaderScanner scanner) {
    int start = scanner.next();
    for (int words = 0; words < MOST_WORDS_IN_A_TAG && scanner.take(); words++) {
      if (scanner.line.charAt(scanner.end - 1) == ':') {
        return scanner.line.substring(start, scanner.end);
      }
    }
    return null;
  }
}
