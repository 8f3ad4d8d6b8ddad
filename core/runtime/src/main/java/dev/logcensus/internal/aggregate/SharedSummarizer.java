package dev.logcensus.internal.aggregate;

import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Lets several threads use the summarizer, one at a time: mostly the census's thread, and a reader
 * for as long as it takes to catch up and copy a window. Logging threads never take this lock.
 */
public final class SharedSummarizer {
  private static final long TIMEOUT_SECONDS = 20;

  /** Fair, because under a flood the census's thread would otherwise starve the readers. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Summarizer summarizer;

  private final CodeReader code;

  public SharedSummarizer(Summarizer summarizer, CodeReader code) {
    this.summarizer = summarizer;
    this.code = code;
  }

  /** Like {@link #call}, for a step without a result. */
  public void run(Consumer<Summarizer> step) {
    code.catchUp();
    runAtOnce(step);
  }

  /** Like {@link #callAtOnce}, but first lets the code behind the latest events be read. */
  public <T> T call(Function<Summarizer, T> step) {
    code.catchUp();
    return callAtOnce(step);
  }

  /** Like {@link #callAtOnce}, for a step without a result. */
  public void runAtOnce(Consumer<Summarizer> step) {
    callAtOnce(
        locked -> {
          step.accept(locked);
          return true;
        });
  }

  /**
   * Runs the step with the lock held.
   *
   * @throws IllegalStateException if the lock is not free within 20 seconds
   */
  public <T> T callAtOnce(Function<Summarizer, T> step) {
    int holds = lock.getHoldCount();
    boolean interrupted = Thread.interrupted();
    try {
      if (!lock.tryLock(TIMEOUT_SECONDS, TimeUnit.SECONDS)) {
        throw new IllegalStateException("the summarizer is stalled; events are still counted");
      }
      return step.apply(summarizer);
    } catch (InterruptedException e) {
      interrupted = true;
      throw new IllegalStateException("interrupted while waiting for the summarizer", e);
    } finally {
      // With little stack left, tryLock can take the lock and then throw StackOverflowError.
      if (lock.getHoldCount() > holds) {
        lock.unlock();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
