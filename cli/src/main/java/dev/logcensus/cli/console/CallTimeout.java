package dev.logcensus.cli.console;

import java.io.IOException;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import picocli.CommandLine.Option;

/**
 * The {@code --timeout} option, and the means to apply it to calls to another JVM. Neither
 * attaching nor JMX would ever give up by itself.
 */
public final class CallTimeout {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for each answer of the JVM. Default: 15.")
  private Duration limit = Duration.ofSeconds(15);

  public Duration limit() {
    return limit;
  }

  /** Returns the answer of {@code who}, or throws what {@code explain} makes of its exception. */
  public <T> T await(String who, Callable<T> call, Function<Throwable, CommandFailure> explain) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "call");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw explain.apply(e.getCause() == null ? e : e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      throw late(who);
    }
  }

  /** Something that becomes true when another JVM has done its part. */
  public interface Condition {
    boolean holds() throws IOException;
  }

  /** Returns when the condition holds, and blames {@code who} if that takes too long. */
  public void poll(String who, Condition condition) throws IOException {
    if (!poll(limit, condition)) {
      throw late(who);
    }
  }

  /** Returns whether the condition came to hold within this time. */
  public static boolean poll(Duration time, Condition condition) throws IOException {
    long start = System.nanoTime();
    while (!condition.holds()) {
      Duration waited = Duration.ofNanos(System.nanoTime() - start);
      if (waited.compareTo(time) > 0) {
        return false;
      }
      // The longer it takes, the less a prompt look matters.
      pause(waited.dividedBy(20).plusMillis(2));
    }
    return true;
  }

  private static CommandFailure late(String who) {
    return CommandFailure.input(
        who
            + " did not answer in time. It may be paused, overloaded or behind a firewall; --timeout waits longer.");
  }

  public static void pause(Duration time) {
    try {
      TimeUnit.NANOSECONDS.sleep(time.toNanos());
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new IllegalStateException(e);
    }
  }
}
