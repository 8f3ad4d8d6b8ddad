package dev.logcensus.internal.base;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/**
 * Counts logcensus's own internal errors, which are caught so that they never reach the
 * application. It keeps no reference to a throwable. Thread-safe.
 */
public final class Faults {
  private final AtomicLong count = new AtomicLong();
  private volatile String lastClass = "";
  private volatile @Nullable StackTraceElement lastPlace;

  /**
   * Records a failure. It builds no string, because the JVM's first string concatenation must be
   * linked, and after a stack overflow there may be no stack left for that.
   */
  public void add(Throwable fault) {
    try {
      count.incrementAndGet();
      lastPlace = null;
      // The message is not kept, because it could quote the application's data.
      lastClass = fault.getClass().getName();
      StackTraceElement[] frames = fault.getStackTrace();
      lastPlace = frames.length == 0 ? null : frames[0];
    } catch (RuntimeException | Error stillNoRoom) {
      // Recording failed too, for lack of stack or heap, and there is nowhere to report that.
    }
  }

  public long count() {
    return count.get();
  }

  /** Returns the class and top stack frame of the latest failure, or the empty string. */
  public String last() {
    StackTraceElement place = lastPlace;
    return place == null ? lastClass : lastClass + " at " + place;
  }
}
