package dev.logcensus.cli.layout;

import dev.logcensus.cli.layout.Anchors.Found;
import dev.logcensus.cli.layout.InferredLayout.LoggerPlace;
import dev.logcensus.cli.layout.InferredLayout.Where;
import dev.logcensus.internal.time.KnownTimes;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Infers a text layout from sample lines. After the time and the level (the {@link Anchors}), it
 * takes one column after another for as long as nearly all lines have the same kind of token there.
 */
final class HeaderInference {
  private static final int MOST_COLUMNS = 10;

  private final Anchors anchors;
  private final List<Found> lines;
  private final List<HeaderColumn> columns = new ArrayList<>();
  private LoggerPlace logger = LoggerPlace.NONE;

  private HeaderInference(Anchors anchors, List<String> sample) {
    this.anchors = anchors;
    lines = AnchorInference.find(anchors, sample);
    lines.removeIf(line -> !anchors.isComplete(line));
  }

  /**
   * Returns null if the lines have no header. The flag is that of {@link AnchorInference#infer}.
   */
  static @Nullable Layout infer(List<String> sample, boolean isRest) {
    Anchors anchors = AnchorInference.infer(sample, isRest);
    return anchors == null ? null : new HeaderInference(anchors, sample).layout();
  }

  private Layout layout() {
    if (share(lastBrackets(), LoggerNames::isClassLike) >= 0.7) {
      logger = new LoggerPlace(Where.END, 0, 0, false);
    } else if (!takeSyslogTag()) {
      takeColumns();
      if (logger.where() == Where.NOWHERE) {
        findLoggerBeforeAnchor();
      }
    }
    return new InferredLayout(anchors, List.copyOf(columns), logger);
  }

  private List<@Nullable String> lastBrackets() {
    List<@Nullable String> brackets = new ArrayList<>();
    for (Found line : lines) {
      int open = InferredLayout.lastBracket(line.scanner.line);
      brackets.add(open < 0 ? null : line.scanner.line.substring(open).stripTrailing());
    }
    return brackets;
  }

  /** Syslog has a host and then a program, which ends in a colon and often has a process id. */
  private boolean takeSyslogTag() {
    if (anchors.levels() != Anchors.Levels.NONE
        || share(peek(HeaderColumn.WORD), word -> !word.endsWith(":")) < 0.9) {
      return false;
    }
    List<@Nullable String> tags = peek(HeaderColumn.WORD, HeaderColumn.TAG);
    boolean isSyslog =
        anchors.times() == KnownTimes.SYSLOG || share(tags, tag -> tag.endsWith("]:")) > 0.2;
    if (!isSyslog || share(tags, tag -> true) < 0.7) {
      return false;
    }
    take(HeaderColumn.WORD);
    takeAsLogger(HeaderColumn.TAG);
    return true;
  }

  private void takeColumns() {
    while (columns.size() < MOST_COLUMNS) {
      if (logger.where() == Where.NOWHERE && endsAtSeparator()) {
        return;
      }
      HeaderColumn column = nextColumn();
      if (column == null) {
        return;
      }
      List<@Nullable String> tokens = peek(column);
      boolean isLogger =
          share(tokens, LoggerNames::isClassLike) >= 0.6
              || (column == HeaderColumn.DELIMITED
                  && share(tokens, HeaderInference::isBareName) >= 0.9);
      if (isLogger && logger.where() == Where.NOWHERE) {
        takeAsLogger(column);
      } else {
        take(column);
        if (column == HeaderColumn.SEPARATOR
            && logger.where() != Where.NOWHERE
            && share(tokens, it -> it.length() == 1) > 0.5) {
          return;
        }
      }
    }
  }

  /** Takes all up to the dash or colon that ends the header, if the lines have one. */
  private boolean endsAtSeparator() {
    List<@Nullable String> names = peek(HeaderColumn.UP_TO_SEPARATOR);
    if (share(names, name -> true) < 0.9) {
      return false;
    }
    // A sentence has words before its colon, and a header has brackets and numbers.
    double wordless = shareWithFewWords(1);
    if (share(names, LoggerNames::isClassLike) >= 0.6 && shareWithFewWords(3) >= 0.9) {
      takeAsLogger(HeaderColumn.UP_TO_SEPARATOR);
    } else if (wordless < 0.9 || endsInColon()) {
      return false;
    } else if (share(names, HeaderInference::isBareName) >= 0.9) {
      takeAsLogger(HeaderColumn.UP_TO_SEPARATOR);
    } else if (share(peek(HeaderColumn.CLASS_UP_TO_SEPARATOR), LoggerNames::isClassLike) >= 0.6) {
      takeAsLogger(HeaderColumn.CLASS_UP_TO_SEPARATOR);
    } else if (share(peek(HeaderColumn.GROUP), LoggerNames::isClassLike) >= 0.6) {
      return false;
    } else {
      take(HeaderColumn.UP_TO_SEPARATOR);
      names = peek(HeaderColumn.UP_TO_SEPARATOR);
      if (share(names, LoggerNames::isClassLike) >= 0.9 && shareWithFewWords(1) >= 0.9) {
        takeAsLogger(HeaderColumn.UP_TO_SEPARATOR);
      }
    }
    return true;
  }

  /** Whether the header so far is closed, as by PostgreSQL's {@code LOG:}. */
  private boolean endsInColon() {
    return lines.stream()
        .allMatch(line -> line.scanner.line.startsWith(": ", line.scanner.end - 1));
  }

  /**
   * Returns the share of lines with at most this many words up to the separator, the logger
   * included.
   */
  private double shareWithFewWords(int most) {
    int few = 0;
    for (Found line : lines) {
      HeaderScanner scanner = line.scanner;
      int from = scanner.end;
      int to = HeaderColumn.UP_TO_SEPARATOR.take(scanner) == null ? from : scanner.end;
      scanner.end = from;
      int words = 0;
      while (scanner.end < to && scanner.take()) {
        words +=
            Character.isLetter(scanner.line.charAt(scanner.start))
                    && scanner.token().indexOf('=') < 0
                ? 1
                : 0;
      }
      scanner.end = from;
      few += to > from && words <= most ? 1 : 0;
    }
    return (double) few / lines.size();
  }

  private @Nullable HeaderColumn nextColumn() {
    for (HeaderColumn column :
        List.of(HeaderColumn.SEPARATOR, HeaderColumn.GROUP, HeaderColumn.DELIMITED)) {
      if (share(peek(column), token -> true) >= 0.95) {
        return column;
      }
    }
    if (logger.where() != Where.NOWHERE) {
      return null;
    }
    if (share(peek(HeaderColumn.NUMBER), token -> true) >= 0.95) {
      return HeaderColumn.NUMBER;
    }
    return share(peek(HeaderColumn.WORD), LoggerNames::isClassLike) >= 0.9
        ? HeaderColumn.WORD
        : null;
  }

  /**
   * Looks for the logger: a class before the last anchor, or else the last run of columns that hold
   * plain names.
   */
  private void findLoggerBeforeAnchor() {
    int first = 0;
    int last = 0;
    for (int back = 1; back <= anchors.lastAt(); back++) {
      List<@Nullable String> tokens = new ArrayList<>();
      for (Found line : lines) {
        tokens.add(line.before(back, back));
      }
      if (share(tokens, LoggerNames::isClassLike) >= 0.6
          && share(tokens, HeaderInference::hasFewDigits) >= 0.9) {
        logger = new LoggerPlace(Where.BEFORE_ANCHOR, back, back, false);
        return;
      }
      if (share(tokens, it -> isBareName(it) && hasFewDigits(it)) >= 0.9
          && (last == 0 || first == back - 1)) {
        last = last == 0 ? back : last;
        first = back;
      }
    }
    logger = last == 0 ? logger : new LoggerPlace(Where.BEFORE_ANCHOR, first, last, false);
  }

  private static boolean isBareName(String token) {
    return LoggerNames.isName(
        token.isEmpty() || "[({".indexOf(token.charAt(0)) >= 0 ? "" : LoggerNames.of(token));
  }

  /** Hosts and nodes are numbered, and loggers seldom are. */
  private static boolean hasFewDigits(String token) {
    String name = LoggerNames.of(token);
    return !Chars.isDigit(Chars.at(name, name.length() - 1))
        && name.chars().filter(Character::isDigit).count() * 4 < name.length();
  }

  private void takeAsLogger(HeaderColumn column) {
    boolean hasMethod =
        share(peek(column), it -> LoggerNames.methodStart(LoggerNames.of(it)) > 0) >= 0.9;
    logger = new LoggerPlace(Where.COLUMN, columns.size(), 0, hasMethod);
    take(column);
  }

  private void take(HeaderColumn column) {
    columns.add(column);
    lines.forEach(line -> column.take(line.scanner));
  }

  /** Returns, for each line, what the last of these columns would take. */
  private List<@Nullable String> peek(HeaderColumn... next) {
    List<@Nullable String> tokens = new ArrayList<>();
    for (Found line : lines) {
      int before = line.scanner.end;
      String token = null;
      for (HeaderColumn column : next) {
        token = column.take(line.scanner);
      }
      tokens.add(token);
      line.scanner.end = before;
    }
    return tokens;
  }

  private static double share(List<@Nullable String> tokens, Predicate<String> test) {
    int fitting = 0;
    for (String token : tokens) {
      fitting += token != null && test.test(token) ? 1 : 0;
    }
    return (double) fitting / Math.max(1, tokens.size());
  }
}
