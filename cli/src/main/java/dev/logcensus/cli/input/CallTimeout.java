package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import java.time.Duration;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Function;
import picocli.CommandLine.Option;

/**
 * The {@code --timeout} option, and the means to apply it to calls to another JVM. Neither the
 * attach API nor JMX would ever give up by itself.
 */
public final class CallTimeout {
  @Option(
      names = "--timeout",
      paramLabel = "SECONDS",
      description = "How long to wait for each answer of the JVM. Default: 15.")
  private Duration limit = Duration.ofSeconds(15);

  Duration limit() {
    return limit;
  }

  /** Returns the answer of {@code who}, or throws what {@code explain} makes of its exception. */
  <T> T await(String who, Callable<T> call, Function<Throwable, CommandFailure> explain) {
    FutureTask<T> task = new FutureTask<>(call);
    Thread thread = new Thread(task, "call");
    thread.setDaemon(true);
    thread.start();
    try {
      return task.get(limit.toMillis(), TimeUnit.MILLISECONDS);
    } catch (ExecutionException e) {
      throw explain.apply(e.getCause() == null ? e : e.getCause());
    } catch (TimeoutException | InterruptedException e) {
      throw CommandFailure.input(
          who
              + " did not answer in time. It may be paused, overloaded or behind a firewall;"
              + " --timeout waits longer.");
    }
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
