package dev.logcensus.internal.readers;

import dev.logcensus.internal.text.TextSize;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What the capture needs of an exception. Printing a trace to size it would cost thirty times more.
 */
final class Throwables {
  /** Ends a chain that never repeats an instance, as when {@code getCause} makes new ones. */
  private static final int MAX_THROWABLES = 128;

  private static final String CAUSE = "Caused by: ";
  private static final StackTraceElement[] NO_FRAMES = {};

  private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));
  private final TraceStyle style;
  private long bytes;

  private Throwables(TraceStyle style) {
    this.style = style;
  }

  static @Nullable String name(@Nullable Throwable thrown) {
    return thrown == null ? null : thrown.getClass().getName();
  }

  static @Nullable String message(@Nullable Throwable thrown, int depth) {
    Throwable cause = thrown;
    for (int i = 0; i < depth && cause != null; i++) {
      cause = cause.getCause();
    }
    return cause == null ? null : cause.getMessage();
  }

  /** The size of the trace as the JDK prints it. */
  static long traceBytes(@Nullable Throwable thrown) {
    return traceBytes(thrown, TraceStyle.JDK);
  }

  static long traceBytes(@Nullable Throwable thrown, TraceStyle style) {
    Throwables size = new Throwables(style);
    size.add(thrown, "", 0, NO_FRAMES);
    return size.bytes;
  }

  private void add(
      @Nullable Throwable thrown, String caption, int indent, StackTraceElement[] enclosing) {
    if (thrown == null || seen.size() >= MAX_THROWABLES) {
      return;
    }
    String message = thrown.getMessage();
    bytes += indent + caption.length() + thrown.getClass().getName().length() + 1;
    bytes += message == null ? 0 : 2 + TextSize.utf8(message);
    if (!seen.add(thrown)) {
      return;
    }
    StackTraceElement[] frames = thrown.getStackTrace();
    int own = frames.length;
    for (int at = enclosing.length;
        own > 0 && at > 0 && frames[own - 1].equals(enclosing[--at]); ) {
      own--;
    }
    for (int i = 0; i < own; i++) {
      bytes += indent + frameBytes(frames[i]) + style.extraBytes().applyAsInt(frames[i]);
    }
    if (own < frames.length) {
      bytes +=
          indent
              + "\t...  \n".length()
              + MessageSize.digits(frames.length - own)
              + style.omission().length();
    }
    for (Throwable suppressed : thrown.getSuppressed()) {
      add(suppressed, "Suppressed: ", indent + 1, style.omitsByOutermost() ? NO_FRAMES : frames);
    }
    boolean isCause = caption.equals(CAUSE);
    add(thrown.getCause(), CAUSE, indent, isCause && style.omitsByOutermost() ? enclosing : frames);
  }

  static int moduleBytes(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module == null ? 0 : module.length() + 1;
  }

  private static int frameBytes(StackTraceElement frame) {
    String file = frame.getFileName();
    int place =
        file == null || frame.isNativeMethod()
            ? "Native Method".length()
            : file.length() + 1 + MessageSize.digits(frame.getLineNumber());
    return "\tat .()\n".length()
        + moduleBytes(frame)
        + frame.getClassName().length()
        + frame.getMethodName().length()
        + place;
  }
}
