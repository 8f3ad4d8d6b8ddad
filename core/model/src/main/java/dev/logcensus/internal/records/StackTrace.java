package dev.logcensus.internal.records;

import dev.logcensus.internal.code.Causes;
import dev.logcensus.internal.code.Causes.Thrown;
import dev.logcensus.internal.records.TraceLine.LineKind;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Parses the stack trace in the lines that follow a log message, to find the exception and its
 * causes. Not thread-safe.
 */
public final class StackTrace {
  private static final int LONGEST_CHAIN = 64;

  /** The exception that was logged, then its cause, and so on. */
  private final List<Thrown> chain = new ArrayList<>();

  /** The one whose frames come next; null among those of a suppressed exception. */
  private @Nullable Thrown current;

  /** A name that is an exception if frames follow it. */
  private @Nullable TraceLine candidate;

  private boolean inTraceback;
  private boolean isOmitted;
  private boolean hasLooseFrames;
  private int lines;
  private int linesBeforeTrace;

  public static StackTrace parse(String text) {
    StackTrace trace = new StackTrace();
    text.lines().forEach(line -> trace.add(TraceLine.parse(line)));
    return trace;
  }

  public void clear() {
    chain.clear();
    current = null;
    candidate = null;
    inTraceback = false;
    isOmitted = false;
    hasLooseFrames = false;
    lines = 0;
    linesBeforeTrace = 0;
  }

  public void add(TraceLine line) {
    LineKind kind = line.kind();
    if (kind == LineKind.NAME) {
      addName(line);
    } else if (kind == LineKind.NOTE) {
      addNote(line);
    } else if (kind == LineKind.TRACEBACK) {
      linesBeforeTrace = chain.isEmpty() ? lines : linesBeforeTrace;
      inTraceback = true;
    } else if (kind != LineKind.TEXT && kind != LineKind.INDENTED) {
      addToJavaTrace(line);
    }
    lines++;
  }

  /** Returns the class of the exception that was logged, or null if there was none. */
  public @Nullable String thrown() {
    if (!chain.isEmpty()) {
      return chain.get(0).className();
    }
    return candidate != null && candidate.namesException() ? candidate.type() : null;
  }

  /** Returns what {@link Causes#choose} takes. Empty if there was no exception. */
  public List<Thrown> chain() {
    String thrown = thrown();
    return chain.isEmpty() && thrown != null
        ? List.of(new Thrown(thrown, List.of()))
        : List.copyOf(chain);
  }

  /** Returns how many of the lines belong to the message and not to the trace. */
  public int linesOfMessage() {
    return thrown() == null ? lines : linesBeforeTrace;
  }

  /** Whether frames came before any exception's name, which may then be on the line above. */
  public boolean hasLooseFrames() {
    return hasLooseFrames;
  }

  /** Whether a limit has written a note in place of the trace. */
  public boolean isOmitted() {
    return isOmitted;
  }

  private void addNote(TraceLine note) {
    if (chain.isEmpty()) {
      isOmitted = true;
      linesBeforeTrace = lines;
      String type = String.valueOf(note.type());
      StackTraceElement frame = note.frame();
      chain.add(new Thrown(type, List.of()));
      chain.add(
          new Thrown(
              Objects.requireNonNullElse(note.rootCause(), type),
              frame == null ? List.of() : List.of(frame)));
    }
  }

  private void addName(TraceLine line) {
    String type = String.valueOf(line.type());
    if (inTraceback) {
      // Python prints the cause first, and the exception that was logged last.
      begin(0, type);
      inTraceback = false;
    } else if (chain.isEmpty() && (candidate == null || !candidate.namesException())) {
      // Names after an exception's are lines of its message.
      if (type.indexOf('.') > 0 || type.endsWith("Exception") || type.endsWith("Error")) {
        candidate = line;
        linesBeforeTrace = lines;
      }
    }
  }

  private void addToJavaTrace(TraceLine line) {
    if (chain.isEmpty()) {
      if (candidate == null) {
        hasLooseFrames |= line.frame() != null;
        return;
      }
      begin(0, String.valueOf(candidate.type()));
    }
    StackTraceElement frame = line.frame();
    if (frame == null) {
      current = null;
      if (line.kind() != LineKind.SUPPRESSED) {
        begin(line.kind() == LineKind.CAUSED_BY ? chain.size() : 0, String.valueOf(line.type()));
      }
    } else if (current != null && current.frames().size() < Causes.MAX_FRAMES) {
      current.frames().add(frame);
    }
  }

  private void begin(int place, String type) {
    if (chain.size() < LONGEST_CHAIN) {
      current = new Thrown(type, new ArrayList<>());
      chain.add(place, current);
    }
  }
}
