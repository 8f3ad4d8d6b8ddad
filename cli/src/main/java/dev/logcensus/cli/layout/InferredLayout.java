package dev.logcensus.cli.layout;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Parses lines by a header that {@link HeaderInference} found: time and level, then some columns,
 * then the message. A line that has the time is an event, whatever else it lacks.
 */
record InferredLayout(Anchors anchors, List<HeaderColumn> columns, LoggerPlace logger)
    implements Layout {
  /**
   * Where the logger stands.
   *
   * @param first the index of its column, or how many tokens before the last anchor it begins
   * @param last how many tokens before the last anchor it ends
   * @param hasMethod whether a method follows the class, as in Tomcat's log
   */
  record LoggerPlace(Where where, int first, int last, boolean hasMethod) {
    static final LoggerPlace NONE = new LoggerPlace(Where.NOWHERE, 0, 0, false);
  }

  enum Where {
    NOWHERE,
    BEFORE_ANCHOR,
    COLUMN,
    /** In brackets after the message, as Kafka writes it. */
    END
  }

  @Override
  public @Nullable LineFields read(String text) {
    Anchors.Found found = Chars.isIndented(text) ? null : anchors.find(text);
    if (found == null) {
      return null;
    }
    LineFields fields = new LineFields();
    fields.time = found.time;
    fields.setLevel(found.level);
    HeaderScanner scanner = found.scanner;
    String name =
        logger.where == Where.BEFORE_ANCHOR ? found.before(logger.first, logger.last) : null;
    for (int i = 0; i < columns.size(); i++) {
      String taken = columns.get(i).take(scanner);
      name = logger.where == Where.COLUMN && i == logger.first ? taken : name;
    }
    int start = scanner.next();
    int end = logger.where == Where.END ? lastBracket(text) : -1;
    if (end >= start) {
      name = text.substring(end).stripTrailing();
    }
    fields.message = text.substring(start, end >= start ? Math.max(start, end - 1) : text.length());
    fields.logger = name == null ? null : loggerOf(name);
    fields.isIncomplete =
        !anchors.isComplete(found) || (name == null && logger.where != Where.NOWHERE);
    return fields;
  }

  /** Returns where {@code (com.shop.Cart)} begins at the end of a text, or -1. */
  static int lastBracket(String text) {
    String line = text.stripTrailing();
    int open = line.endsWith(")") ? line.lastIndexOf('(') : -1;
    boolean isName =
        open > 0 && line.charAt(open - 1) == ' ' && LoggerNames.isName(line.substring(open + 1));
    return isName ? open : -1;
  }

  @Override
  public String describe() {
    List<String> parts = new ArrayList<>();
    if (anchors.times() != null) {
      parts.add("time (" + anchors.times() + ")");
    }
    if (anchors.levels() != Anchors.Levels.NONE) {
      parts.add("level");
    }
    if (logger.where != Where.NOWHERE) {
      parts.add("logger");
    }
    return "text with " + String.join(", ", parts) + " and message";
  }

  private @Nullable String loggerOf(String token) {
    String name = LoggerNames.of(token);
    int method = logger.hasMethod ? LoggerNames.methodStart(name) : -1;
    return name.isEmpty() ? null : method < 0 ? name : name.substring(0, method);
  }
}
