package dev.logcensus.benchmarks.cli;

import dev.logcensus.LogCensus;
import dev.logcensus.RankBy;
import dev.logcensus.TimeWindow;
import dev.logcensus.benchmarks.SmallProgram;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.Scanner;
import java.util.concurrent.locks.LockSupport;
import java.util.function.IntConsumer;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.tools.ToolProvider;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A service with any number of log statements in real class files. Half of them concatenate, and
 * one in ten has an exception. It logs some 2,000 events a second until it is ended.
 */
public final class GeneratedService {
  /** One event in eleven is of this statement. */
  static final String BUSIEST = "Polled {} times";

  static final String WARM = "Each statement has been logged five times";

  private static final int IN_A_CLASS = 10;
  private static final int CALLS_TO_TIME = 21;

  private GeneratedService() {}

  /** Writes and compiles the statements, into {@code folder}. */
  static void compile(int statements, Path folder) throws IOException {
    Random random = new Random(statements);
    List<String> arguments =
        new ArrayList<>(
            List.of("-proc:none", "-cp", SmallProgram.classPath(), "-d", folder.toString()));
    for (int i = 0; i < statements / IN_A_CLASS; i++) {
      String calls =
          IntStream.range(0, IN_A_CLASS)
              .mapToObj(line -> call(line, random))
              .collect(Collectors.joining("\n"));
      String source =
          """
          package shop;
          public class Step%1$d implements java.util.function.IntConsumer {
            private final org.slf4j.Logger log = org.slf4j.LoggerFactory.getLogger(getClass());
            public void accept(int n) {
          %2$s
            }
          }
          """
              .formatted(i, calls);
      arguments.add(Files.writeString(folder.resolve("Step" + i + ".java"), source).toString());
    }
    if (ToolProvider.getSystemJavaCompiler().run(null, null, null, arguments.toArray(String[]::new))
        != 0) {
      throw new IllegalStateException("cannot compile the sources in " + folder);
    }
  }

  /**
   * The argument is the number of statements. Given the id of one on standard input, it times the
   * interfaces that work inside a JVM.
   */
  public static void main(String[] arguments) throws ReflectiveOperationException {
    List<IntConsumer> steps = new ArrayList<>();
    for (int i = 0; i < Integer.parseInt(arguments[0]) / IN_A_CLASS; i++) {
      steps.add(
          Class.forName("shop.Step" + i)
              .asSubclass(IntConsumer.class)
              .getConstructor()
              .newInstance());
    }
    new Thread(() -> serve(steps)).start();
    String id = new Scanner(System.in, "UTF-8").nextLine();
    CensusProbe census = CensusProbe.local();
    time("Java API: top", () -> LogCensus.top(TimeWindow.FIVE_MINUTES, RankBy.BYTES, 20));
    time("JMX: reportJson", () -> census.report("5m", "bytes", 20));
    time("JMX: tail", () -> census.invoke("tail", id, 1, 10));
    time("JMX: limit", () -> census.invoke("limit", id, "1/s", ""));
  }

  private static void serve(List<IntConsumer> steps) {
    Logger log = LoggerFactory.getLogger("shop");
    for (int n = 0; ; n++) {
      steps.get(n % steps.size()).accept(n);
      log.warn(BUSIEST, n);
      if (n == 5 * steps.size()) {
        System.out.println(WARM);
      }
      LockSupport.parkNanos(5_000_000);
    }
  }

  private static void time(String name, Runnable call) {
    double seconds =
        CommandTimes.median(
            CALLS_TO_TIME,
            () -> {
              long start = System.nanoTime();
              call.run();
              return (double) (System.nanoTime() - start) / 1e9;
            });
    System.out.println(name + "=" + seconds);
  }

  private static String call(int line, Random random) {
    String before = words(random);
    String after = words(random);
    if (line == 0) {
      return "log.error(\"%s {} %s\", n, new IllegalStateException());".formatted(before, after);
    }
    return line % 2 == 0
        ? "log.info(\"%s {} %s\", n);".formatted(before, after)
        : "log.info(\"%s \" + n + \" %s\");".formatted(before, after);
  }

  private static String words(Random random) {
    return Stream.generate(
            () ->
                random
                    .ints(4 + random.nextInt(4), 'a', 'z' + 1)
                    .mapToObj(Character::toString)
                    .collect(Collectors.joining()))
        .limit(3)
        .collect(Collectors.joining(" "));
  }
}
