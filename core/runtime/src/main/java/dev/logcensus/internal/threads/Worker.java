package dev.logcensus.internal.threads;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.ThreadNames;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.function.LongSupplier;
import java.util.function.UnaryOperator;

/** The census's one permanent thread. It repeats a step, and survives whatever the step throws. */
public final class Worker {
  private static final long PAUSE_AFTER_FAULT_MILLIS = 100;
  private static final long JOIN_MILLIS = 2000;

  private final Thread thread;
  private volatile boolean stopped;

  /**
   * Copies of logcensus in different class loaders can find each other's threads, and share the
   * JDK's interfaces. So the thread is also how a request reaches each census of a JVM.
   */
  private static final class AnsweringThread extends Thread implements UnaryOperator<String> {
    private final UnaryOperator<String> answers;

    AnsweringThread(Runnable body, UnaryOperator<String> answers) {
      super(DaemonThreads.rootGroup(), body, ThreadNames.CENSUS, 0, false);
      this.answers = answers;
    }

    @Override
    public String apply(String request) {
      return answers.apply(request);
    }
  }

  /**
   * Makes the thread, without starting it.
   *
   * @param step returns the milliseconds until it wants to run again
   * @param answers turns an encoded request into an encoded reply, on the caller's thread
   */
  public Worker(LongSupplier step, UnaryOperator<String> answers, Faults faults) {
    thread = DaemonThreads.create(() -> new AnsweringThread(() -> repeat(step, faults), answers));
  }

  public void start() {
    thread.start();
  }

  public void wake() {
    LockSupport.unpark(thread);
  }

  public void stop() {
    stopped = true;
    wake();
  }

  /**
   * Waits for the thread to end, because a servlet container checks for leaked threads as soon as
   * an application has stopped.
   */
  public void awaitEnd() {
    DaemonThreads.join(thread, JOIN_MILLIS);
  }

  private void repeat(LongSupplier step, Faults faults) {
    Throwable fault = null;
    while (!stopped) {
      // The pause is inside the try too, since that is where Thread.stop usually finds a thread.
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
    // An interrupt is not a request to stop. Left set, it would make every later pause return at
    // once.
    Thread.interrupted();
    if (!stopped) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(millis));
    }
  }
}
