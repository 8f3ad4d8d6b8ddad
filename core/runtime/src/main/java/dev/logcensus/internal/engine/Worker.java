package dev.logcensus.internal.engine;

import dev.logcensus.internal.base.Faults;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;

/** The census's one thread. It outlives any failure of a step. */
final class Worker {
  private static final long PAUSE_AFTER_FAULT_MILLIS = 100;
  private static final long JOIN_MILLIS = 2000;

  private final Thread thread;
  private volatile boolean stopped;

  /** {@code step} returns the milliseconds until it wants to run again. */
  Worker(LongSupplier step, Faults faults) {
    thread = DaemonThreads.create("logcensus", () -> repeat(step, faults));
  }

  void start() {
    thread.start();
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  void stop() {
    stopped = true;
    wake();
  }

  /** A container looks for threads that an application left running as soon as it has stopped. */
  void awaitEnd() {
    DaemonThreads.join(thread, JOIN_MILLIS);
  }

  private void repeat(LongSupplier step, Faults faults) {
    Throwable fault = null;
    while (!stopped) {
      // All of it is inside, since Thread.stop mostly finds a thread in its pause.
      try {
        if (fault != null) {
          faults.add(fault);
          fault = null;
          pause(PAUSE_AFTER_FAULT_MILLIS);
        } else {
          pause(step.getAsLong());
        }
      } catch (Throwable thrown) {
        fault = thrown;
      }
    }
  }

  private void pause(long millis) {
    // An interrupt is no order to stop, and would make every later pause return at once.
    Thread.interrupted();
    if (!stopped) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
  }
}
