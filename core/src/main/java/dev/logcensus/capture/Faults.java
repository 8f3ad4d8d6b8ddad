package dev.logcensus.capture;

import java.util.concurrent.atomic.AtomicLong;

/** Our own failures, which the host must never meet. Keeps no throwable. Thread-safe. */
public final class Faults {
  private final AtomicLong count = new AtomicLong();
  private volatile String last = "";

  public void add(Throwable fault) {
    count.incrementAndGet();
    try {
      // Not its message, which could quote the application's data.
      StackTraceElement[] frames = fault.getStackTrace();
      last = fault.getClass().getName() + (frames.length == 0 ? "" : " at " + frames[0]);
    } catch (VirtualMachineError stillNoRoom) {
      last = "out of memory or stack";
    }
  }

  public long count() {
    return count.get();
  }

  /** The class and place of the latest, or the empty string. */
  public String last() {
    return last;
  }
}
