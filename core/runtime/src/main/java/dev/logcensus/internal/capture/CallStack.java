package dev.logcensus.internal.capture;

import java.lang.StackWalker.StackFrame;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stack of a log call. It keeps the application's class loaders alive, so it is held only until
 * its code has been read.
 *
 * @param frames from the top, ours included. Their method names and lines are resolved later
 * @param contextLoader with {@code frameworkLoader}, where to look if there are no frames
 */
public record CallStack(
    List<StackFrame> frames,
    @Nullable ClassLoader contextLoader,
    @Nullable ClassLoader frameworkLoader) {
  /** Enough to get through an appender chain, the deepest bridges and a facade. */
  private static final int MAX_FRAMES = 44;

  private static final int BYTES_OF_A_FRAME = 110;

  /** This is null if a security manager forbids stack walking. */
  private static final @Nullable StackWalker WALKER = walker();

  /**
   * Captures the current stack, which takes some 4 µs.
   *
   * @param walks false for an empty stack, with which only the logger's name leads to the code
   */
  static <E> CallStack of(E event, boolean walks) {
    List<StackFrame> frames = List.of();
    try {
      frames =
          walks && WALKER != null ? WALKER.walk(all -> all.limit(MAX_FRAMES).toList()) : frames;
    } catch (StackOverflowError | InternalError noRoomToWalk) {
      // The event is counted all the same.
    }
    return new CallStack(
        frames,
        Thread.currentThread().getContextClassLoader(),
        Objects.requireNonNull(event).getClass().getClassLoader());
  }

  public boolean hasFrames() {
    return !frames.isEmpty();
  }

  int footprint() {
    return 64 + BYTES_OF_A_FRAME * frames.size();
  }

  private static @Nullable StackWalker walker() {
    try {
      return StackWalker.getInstance(
          Set.of(StackWalker.Option.RETAIN_CLASS_REFERENCE), MAX_FRAMES + 4);
    } catch (SecurityException forbidden) {
      return null;
    }
  }
}
