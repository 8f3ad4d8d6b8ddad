package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Causes;
import dev.logcensus.internal.statement.Cause;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds the cause of each logged exception. Choosing the frame takes microseconds and hashing the
 * frames a tenth of that, so the choice is remembered by their hash. Any thread may ask.
 */
final class CauseCache {
  private static final int ENTRIES = 1024;

  /** Bounds an endless chain of causes, as when {@code getCause} makes new exceptions. */
  private static final int MAX_CHAIN = 16;

  private record CachedCause(long hash, Cause cause) {}

  private final @Nullable CachedCause[] entries = new CachedCause[ENTRIES];

  /** Null if only the exception's class is known, or it cannot be read. */
  @Nullable Cause of(@Nullable Throwable thrown) {
    if (thrown == null) {
      return null;
    }
    try {
      long hash = 0;
      Throwable link = thrown;
      for (int depth = 0; link != null && depth < MAX_CHAIN; depth++, link = link.getCause()) {
        hash = mix(hash, link.getClass().getName().hashCode());
        StackTraceElement[] frames = link.getStackTrace();
        for (int i = 0; i < Math.min(frames.length, Causes.MAX_FRAMES); i++) {
          hash =
              mix(
                  hash,
                  frames[i].getClassName().hashCode() * 31L
                      + frames[i].getMethodName().hashCode()
                      + ((long) frames[i].getLineNumber() << 40));
        }
      }
      int at = (int) (hash ^ (hash >>> 32)) & (ENTRIES - 1);
      CachedCause entry = entries[at];
      if (entry == null || entry.hash != hash) {
        entry = new CachedCause(hash, choose(thrown));
        entries[at] = entry;
      }
      return entry.cause;
    } catch (RuntimeException | StackOverflowError fromApplicationOrNoStack) {
      return null;
    }
  }

  private static Cause choose(Throwable thrown) {
    List<Causes.Thrown> chain = new ArrayList<>();
    for (Throwable link = thrown;
        link != null && chain.size() < MAX_CHAIN;
        link = link.getCause()) {
      chain.add(new Causes.Thrown(link.getClass().getName(), Arrays.asList(link.getStackTrace())));
    }
    return Causes.choose(chain);
  }

  private static long mix(long hash, long value) {
    return Long.rotateLeft((hash + value) * 0x9e3779b97f4a7c15L, 29);
  }
}
