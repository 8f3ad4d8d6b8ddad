package dev.logcensus.internal.readers;

import dev.logcensus.internal.text.TextSize;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Computes the size of an exception's stack trace. The size is needed only for an estimate, and is
 * added up from the frames, because printing would cost thirty times more.
 */
final class Throwables {
  /** Bounds an endless chain of causes, as when {@code getCause} makes new exceptions. */
  private static final int MAX_THROWABLES = 128;

  private static final StackTraceElement[] NO_FRAMES = {};

  private final Set<Throwable> seen = Collections.newSetFromMap(new IdentityHashMap<>(4));

  private long bytes;

  private Throwables() {}

  /** Returns the size of the trace as the JDK prints it. */
  static long traceBytes(@Nullable Throwable thrown) {
    Throwables size = new Throwables();
    try {
      size.add(thrown, "", 0, NO_FRAMES);
    } catch (RuntimeException fromApplication) {
      // An exception's own getMessage or getCause failed. What came before it still counts.
    }
    return size.bytes;
  }

  /** Returns the size of an exception's class name and message. */
  static long headingBytes(Throwable thrown) {
    long name = thrown.getClass().getName().length();
    try {
      return name + TextSize.utf8(Objects.toString(thrown.getMessage(), ""));
    } catch (RuntimeException fromApplication) {
      return name;
    }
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
      bytes += indent + frameBytes(frames[i]);
    }
    if (own < frames.length) {
      bytes += indent + "\t...  more\n".length() + Arguments.digits(frames.length - own);
    }
    for (Throwable suppressed : thrown.getSuppressed()) {
      add(suppressed, "Suppressed: ", indent + 1, frames);
    }
    add(thrown.getCause(), "Caused by: ", indent, frames);
  }

  private static int moduleBytes(StackTraceElement frame) {
    String module = frame.getModuleName();
    return module == null ? 0 : module.length() + 1;
  }

  private static int frameBytes(StackTraceElement frame) {
    String file = frame.getFileName();
    int place =
        file == null || frame.isNativeMethod()
            ? "Native Method".length()
            : file.length() + 1 + Arguments.digits(frame.getLineNumber());
    return "\tat .()\n".length()
        + moduleBytes(frame)
        + frame.getClassName().length()
        + frame.getMethodName().length()
        + place;
  }
}
