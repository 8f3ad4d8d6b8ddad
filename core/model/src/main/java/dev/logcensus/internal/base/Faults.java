package dev.logcensus.internal.base;

import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** Our own failures, which the host must never meet. Keeps no throwable. Thread-safe. */
public final class Faults {
  private final AtomicLong count = new AtomicLong();
  private volatile String lastClass = "";
  private volatile @Nullable StackTraceElement lastPlace;

  /** Makes no text: that could be the JVM's first concatenation, with no stack to link it on. */
  public void add(Throwable fault) {
    try {
      count.incrementAndGet();
      lastPlace = null;
      // Not its message, which could quote the application's data.
      lastClass = fault.getClass().getName();
      StackTraceElement[] frames = fault.getStackTrace();
      lastPlace = frames.length == 0 ? null : frames[0];
    } catch (RuntimeException | Error stillNoRoom) {
      // There is nobody else to tell.
    }
  }

  public long count() {
    return count.get();
  }

  /** The class and place of the latest, or the empty string. */
  public String last() {
    StackTraceElement place = lastPlace;
    return place == null ? lastClass : lastClass + " at " + place;
  }
}
