package dev.logcensus.internal.records;

import dev.logcensus.internal.statement.TraceNote;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * One line that follows a log message, classified as a part of a Java or Python stack trace.
 *
 * @param type the exception's class, for the kinds that name one
 * @param frame for {@link LineKind#FRAME}, and where a note has one
 * @param rootCause for a note that names one
 */
public record TraceLine(
    LineKind kind,
    @Nullable String type,
    @Nullable StackTraceElement frame,
    @Nullable String rootCause) {
  private static final Pattern NOTE =
      Pattern.compile(
          "(?<!\\S)(\\S+): %s(?:%s([^\\s,]+))?(?:%s(\\S.*))?"
              .formatted(TraceNote.OMITTED, TraceNote.ROOT_CAUSE, TraceNote.FROM));

  private TraceLine(LineKind kind, @Nullable String type, @Nullable StackTraceElement frame) {
    this(kind, type, frame, null);
  }

  /** What a line may be. */
  public enum LineKind {
    /** A class name, alone or before a colon. It is an exception if frames follow. */
    NAME,
    CAUSED_BY,
    /** Logback's and Logstash's root-cause-first traces name the outer exceptions so. */
    WRAPPED_BY,
    SUPPRESSED,
    FRAME,
    /** A {@link TraceNote}, which stands for a whole trace. */
    NOTE,
    /** Python's first line. Its traces name the exception last. */
    TRACEBACK,
    INDENTED,
    TEXT
  }

  private static final TraceLine TEXT = new TraceLine(LineKind.TEXT, null, null);
  private static final TraceLine INDENTED = new TraceLine(LineKind.INDENTED, null, null);

  public static TraceLine parse(String whole) {
    // Dropwizard marks each line of a trace.
    boolean marked = whole.startsWith("! ");
    String line = (marked ? whole.substring(2) : whole).strip();
    boolean indented = !whole.isEmpty() && Character.isWhitespace(whole.charAt(0));
    if (line.startsWith("at ")) {
      StackTraceElement frame = frame(line);
      if (frame != null) {
        return new TraceLine(LineKind.FRAME, null, frame);
      }
    }
    Matcher note = line.contains(TraceNote.OMITTED) ? NOTE.matcher(line) : null;
    if (note != null && note.find()) {
      StackTraceElement from = note.group(3) == null ? null : frame("at " + note.group(3));
      return new TraceLine(LineKind.NOTE, note.group(1), from, note.group(2));
    }
    if (indented) {
      return line.startsWith("Suppressed: ") ? named(LineKind.SUPPRESSED, line, 12) : INDENTED;
    }
    if (line.startsWith("Caused by: ")) {
      return named(LineKind.CAUSED_BY, line, 11);
    }
    if (line.startsWith("Wrapped by: ")) {
      return named(LineKind.WRAPPED_BY, line, 12);
    }
    if (line.startsWith("Traceback (most recent call last)")) {
      return new TraceLine(LineKind.TRACEBACK, null, null);
    }
    int thread = line.startsWith("Exception in thread \"") ? line.indexOf("\" ") : -1;
    return named(LineKind.NAME, line, thread < 0 ? 0 : thread + 2);
  }

  /** Whether the name alone shows that this is an exception, with no frames to prove it. */
  public boolean namesException() {
    return type != null
        && (type.endsWith("Exception") || type.endsWith("Error") || type.endsWith("Throwable"))
        && type.indexOf('.') > 0;
  }

  private static TraceLine named(LineKind kind, String line, int from) {
    int end = from;
    while (end < line.length()
        && (line.charAt(end) == '.' || Character.isJavaIdentifierPart(line.charAt(end)))) {
      end++;
    }
    boolean isName =
        end > from
            && (end == line.length() || line.charAt(end) == ':')
            && Character.isLetter(line.charAt(from))
            && line.charAt(end - 1) != '.';
    return isName ? new TraceLine(kind, line.substring(from, end), null) : TEXT;
  }

  /** Reads {@code at loader/module@1/com.shop.Cart.add(Cart.java:42) ~[shop.jar:1]}. */
  private static @Nullable StackTraceElement frame(String line) {
    int open = line.indexOf('(');
    int close = line.indexOf(')', open + 1);
    int dot = line.lastIndexOf('.', open);
    if (open < 0 || close < 0 || dot < 0 || line.lastIndexOf(' ', dot) != 2) {
      return null;
    }
    // The name of a hidden class has a slash of its own, before its address.
    int address = line.indexOf("/0x");
    int slash = line.lastIndexOf('/', address > 0 && address < dot ? address - 1 : dot);
    String place = line.substring(open + 1, close);
    int colon = place.lastIndexOf(':');
    int number = colon < 0 ? -1 : Severities.number(place.substring(colon + 1), 7);
    return new StackTraceElement(
        line.substring(Math.max(3, slash + 1), dot),
        line.substring(dot + 1, open),
        colon >= 0 ? place.substring(0, colon) : place.indexOf(' ') < 0 ? place : null,
        number);
  }
}
