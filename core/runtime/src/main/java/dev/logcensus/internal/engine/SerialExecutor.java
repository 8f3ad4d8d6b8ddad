package dev.logcensus.internal.engine;

import dev.logcensus.internal.base.Faults;
import java.util.ArrayDeque;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Runs jobs that may hang on a disk, in order, on a thread that lives only while there are any. */
final class SerialExecutor {
  private final String threadName;
  private final Faults faults;
  private final Queue<Runnable> waiting = new ArrayDeque<>();
  private @Nullable Thread thread;
  private boolean isRunning;

  SerialExecutor(String threadName, Faults faults) {
    this.threadName = threadName;
    this.faults = faults;
  }

  synchronized void add(Runnable job) {
    waiting.add(job);
    if (!isRunning) {
      thread = DaemonThreads.create(threadName, this::runAll);
      thread.start();
      isRunning = true;
    }
  }

  /** Whether a job waits behind the one that is running. */
  synchronized boolean isBackedUp() {
    return isRunning && !waiting.isEmpty();
  }

  synchronized boolean isRunning() {
    return isRunning;
  }

  /** Waits until the jobs are done and their thread has ended, but no longer than this. */
  void await(long millis) {
    Thread last;
    synchronized (this) {
      last = thread;
    }
    if (last != null) {
      DaemonThreads.join(last, millis);
    }
  }

  private void runAll() {
    for (Runnable job = next(); job != null; job = next()) {
      try {
        job.run();
      } catch (Throwable fault) {
        faults.add(fault);
      }
      // An interrupt would close every channel that a later job opens.
      Thread.interrupted();
    }
  }

  private synchronized @Nullable Runnable next() {
    isRunning = !waiting.isEmpty();
    return waiting.poll();
  }
}
