package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.StackTrace;
import dev.logcensus.internal.records.TraceLine;
import dev.logcensus.internal.statement.TraceNote;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the stack trace in a text that holds both a message and its trace. */
public final class TraceInText {
  private static final Pattern EXCEPTION =
      Pattern.compile("(?:^|:? )((?:[a-z]\\w{0,60}\\.){1,20}[A-Z][\\w$]{0,120})(?=:|\\r?\\n)");

  private static final Pattern FIRST_FRAME = Pattern.compile("\\n[ \\t]*at ");

  private TraceInText() {}

  /** Whether a line is plainly one of a stack trace. */
  public static boolean isTrace(String text) {
    TraceLine line = TraceLine.parse(text);
    return switch (line.kind()) {
      case NAME -> line.namesException();
      case TEXT -> text.startsWith("... ") && (text.endsWith(" more") || text.endsWith(" omitted"));
      case INDENTED -> false;
      // A note may also end the line of its message.
      case NOTE ->
          text.indexOf(' ') == text.indexOf(": ") + 1
              && text.lastIndexOf('.', text.indexOf(' ')) > 0;
      default -> true;
    };
  }

  /** Returns where a trace begins on a line below the first, or else the text's length. */
  public static int startBelowFirstLine(String text) {
    int at = text.indexOf('\n') + 1;
    StackTrace trace = at == 0 ? null : StackTrace.parse(text.substring(at));
    if (trace == null || trace.thrown() == null || trace.hasLooseFrames()) {
      return text.length();
    }
    for (int i = 0; i < trace.linesOfMessage() && text.indexOf('\n', at) > 0; i++) {
      at = text.indexOf('\n', at) + 1;
    }
    return at;
  }

  /** Moves a trace out of the message. Quarkus and others begin it on the message's own line. */
  public static void separate(LineFields fields) {
    String message = fields.message;
    boolean hasNote = message.contains(TraceNote.OMITTED);
    if (fields.stackTrace != null || (!hasNote && message.indexOf('\n') < 0)) {
      return;
    }
    int start = startBelowFirstLine(message);
    int end = start;
    if (start == message.length()
        && (hasNote
            || StackTrace.parse(message.substring(message.indexOf('\n'))).hasLooseFrames())) {
      MatchResult name = exceptionIn(message);
      start = name == null ? start : name.start(1);
      end = name == null || name.start() == 0 ? message.length() : name.start();
    }
    if (start < message.length()) {
      fields.stackTrace = message.substring(start);
      fields.message = message.substring(0, end).stripTrailing();
    }
  }

  /** Prefers a class that is named like an exception, since the message may name others first. */
  private static @Nullable MatchResult exceptionIn(String message) {
    List<MatchResult> names = EXCEPTION.matcher(beforeFrames(message)).results().toList();
    return names.stream()
        .filter(name -> name.group(1).matches(".*(Exception|Error|Throwable|TraceOmitted)"))
        .findFirst()
        .orElse(names.isEmpty() ? null : names.get(names.size() - 1));
  }

  private static String beforeFrames(String message) {
    Matcher frame = FIRST_FRAME.matcher(message);
    return frame.find() ? message.substring(0, frame.start() + 1) : message;
  }
}
