package dev.logcensus.programs.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedReader;
import java.io.InputStreamReader;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.LongSupplier;
import java.util.stream.Stream;

/** A program that floods its log until it is told to stop, in place of its usual workload. */
public final class Incident {
  /** The system property that asks for it. */
  public static final String PROPERTY = "program.incident";

  /** The line that is printed once the flood is under way. */
  public static final String FLOODING = "Flooding";

  /** The line of standard input that ends the flood. */
  public static final String STOP = "stop";

  private Incident() {}

  /**
   * Repeats {@code step} on so many threads. Each line of standard input is answered with that
   * line, an equals sign and the events that the flooding statement has logged by then.
   */
  public static void run(int threads, Callable<?> step, AutoCloseable source, LongSupplier logged)
      throws Exception {
    AtomicBoolean isOver = new AtomicBoolean();
    Callable<Boolean> flood =
        () -> {
          while (!isOver.get()) {
            step.call();
          }
          return true;
        };
    ExecutorService pool = Executors.newFixedThreadPool(threads);
    List<Future<Boolean>> running =
        Stream.generate(() -> pool.submit(flood)).limit(threads).toList();
    System.out.println(FLOODING);
    BufferedReader in = new BufferedReader(new InputStreamReader(System.in, UTF_8));
    for (String line = in.readLine(); line != null; line = in.readLine()) {
      if (line.equals(STOP)) {
        isOver.set(true);
        for (Future<Boolean> thread : running) {
          thread.get();
        }
        source.close();
      }
      System.out.println(line + "=" + logged.getAsLong());
    }
  }
}
