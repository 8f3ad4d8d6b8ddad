package dev.logcensus.internal.records;

import dev.logcensus.internal.records.TraceLine.Kind;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the exception and its root cause in the lines that follow a message. Not thread-safe. */
public final class StackTrace {
  /** The fault is near the top, and a stack overflow has a thousand frames. */
  private static final int MOST_FRAMES = 64;

  private final List<StackTraceElement> frames = new ArrayList<>();
  private @Nullable TraceLine candidate;
  private @Nullable String thrown;
  private @Nullable String rootCause;
  private boolean inRootCause;
  private boolean inTraceback;
  private int lines;
  private int linesBeforeTrace;

  public static StackTrace parse(String text) {
    StackTrace trace = new StackTrace();
    text.lines().forEach(line -> trace.add(TraceLine.parse(line)));
    return trace;
  }

  public void clear() {
    frames.clear();
    candidate = null;
    thrown = null;
    rootCause = null;
    inRootCause = false;
    inTraceback = false;
    lines = 0;
    linesBeforeTrace = 0;
  }

  public void add(TraceLine line) {
    Kind kind = line.kind();
    if (kind == Kind.NAME) {
      addName(line);
    } else if (kind == Kind.TRACEBACK) {
      linesBeforeTrace = thrown == null ? lines : linesBeforeTrace;
      inTraceback = true;
    } else if (kind != Kind.TEXT && kind != Kind.INDENTED) {
      addToJavaTrace(line);
    }
    lines++;
  }

  /** The class of the exception that was logged, or null if there was none. */
  public @Nullable String thrown() {
    return thrown == null && candidate != null && candidate.namesException()
        ? candidate.type()
        : thrown;
  }

  /** The class of the innermost cause, which is the exception itself if it has no cause. */
  public @Nullable String rootCause() {
    return rootCause == null ? thrown() : rootCause;
  }

  /** The first frames of the root cause. The list changes when more lines are added. */
  public List<StackTraceElement> rootCauseFrames() {
    return frames;
  }

  /** How many of the lines belong to the message and not to the trace. */
  public int linesOfMessage() {
    return thrown() == null ? lines : linesBeforeTrace;
  }

  private void addName(TraceLine line) {
    if (inTraceback) {
      // Python prints the cause first, and the exception that was logged last.
      thrown = line.type();
      rootCause = rootCause == null ? thrown : rootCause;
      inTraceback = false;
    } else if (thrown == null && (candidate == null || !candidate.namesException())) {
      // Later names may be lines of this exception's message.
      String type = String.valueOf(line.type());
      if (type.indexOf('.') > 0 || type.endsWith("Exception") || type.endsWith("Error")) {
        candidate = line;
        linesBeforeTrace = lines;
      }
    }
  }

  private void addToJavaTrace(TraceLine line) {
    if (thrown == null && candidate != null) {
      thrown = candidate.type();
      inRootCause = true;
    }
    StackTraceElement frame = line.frame();
    if (frame != null) {
      if (inRootCause && frames.size() < MOST_FRAMES) {
        frames.add(frame);
      }
    } else if (thrown != null) {
      inRootCause = line.kind() == Kind.CAUSED_BY;
      if (inRootCause) {
        rootCause = line.type();
        frames.clear();
      } else if (line.kind() == Kind.WRAPPED_BY) {
        rootCause = rootCause();
        thrown = line.type();
      }
    }
  }
}
