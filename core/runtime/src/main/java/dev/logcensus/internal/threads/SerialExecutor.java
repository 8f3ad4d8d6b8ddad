package dev.logcensus.internal.threads;

import dev.logcensus.internal.base.Faults;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.ThreadFactory;
import java.util.concurrent.ThreadPoolExecutor;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A JDK executor that runs jobs in order, on a thread that exists only while there are jobs. It is
 * for work that may hang, on a disk or in a listener, and so must stay off the census's thread.
 *
 * <p>What it adds to the JDK's is a wait for the thread's end without a shutdown: a servlet
 * container reports a leak for any thread that outlives its application, and a census can be
 * started again.
 */
public final class SerialExecutor {
  private final ThreadPoolExecutor executor;
  private final Faults faults;
  private volatile @Nullable Thread latestThread;

  public SerialExecutor(String threadName, Faults faults) {
    this(body -> DaemonThreads.create(threadName, body), faults);
  }

  public SerialExecutor(ThreadFactory threads, Faults faults) {
    this.faults = faults;
    ThreadFactory remembering =
        body -> {
          Thread thread = threads.newThread(body);
          latestThread = thread;
          return thread;
        };
    this.executor =
        new ThreadPoolExecutor(0, 1, 0, TimeUnit.SECONDS, new LinkedBlockingQueue<>(), remembering);
  }

  /** Queues a job. What it throws is counted as a fault. */
  public synchronized void execute(Runnable job) {
    Runnable guarded =
        () -> {
          try {
            job.run();
          } catch (Throwable fault) {
            faults.add(fault);
          }
        };
    try {
      executor.execute(guarded);
    } catch (RuntimeException | Error noThread) {
      executor.remove(guarded);
      throw noThread;
    }
  }

  /** Returns the number of jobs that wait behind the running one. */
  public int backlog() {
    return isRunning() ? executor.getQueue().size() : 0;
  }

  public boolean isRunning() {
    return executor.getPoolSize() > 0;
  }

  /** Drops the waiting jobs, and interrupts the running one unless it is the caller. */
  public void cancelAll() {
    executor.getQueue().clear();
    Thread thread = latestThread;
    if (thread != null && !thread.equals(Thread.currentThread())) {
      thread.interrupt();
    }
  }

  /** Waits until the jobs are done and their thread has ended, but no longer than this. */
  public void await(long millis) {
    long start = System.nanoTime();
    Thread joined = null;
    // A thread that finds a new job as it ends starts a successor.
    for (Thread thread = startedThread();
        thread != null && !thread.equals(joined);
        thread = startedThread()) {
      DaemonThreads.join(thread, millis - TimeUnit.NANOSECONDS.toMillis(System.nanoTime() - start));
      joined = thread;
    }
  }

  /** The lock keeps out a thread that {@link #execute} has made and not yet started. */
  private synchronized @Nullable Thread startedThread() {
    return latestThread;
  }
}
