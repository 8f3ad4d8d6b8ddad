package dev.logcensus.benchmarks.cli;

import dev.logcensus.benchmarks.SmallProgram;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleSupplier;
import java.util.stream.DoubleStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Times the start of {@code bin/logcensus}, and {@code top}. Run it in the project's root. */
public final class CommandTimes {
  private static final String STATEMENT = "Polled {} times";

  private CommandTimes() {}

  /** Logs until it is ended. */
  public static final class Poller {
    private Poller() {}

    public static void main(String[] arguments) throws InterruptedException {
      Logger logger = LoggerFactory.getLogger("shop");
      System.out.println("ready");
      for (long polls = 0; ; polls++) {
        logger.warn(STATEMENT, polls);
        Thread.sleep(10);
      }
    }
  }

  public static void main(String[] arguments) {
    print("--version", median(() -> seconds("logcensus", "--version")));
    print("top PID, attaching", median(() -> secondsOfTop(0)));
    print("top PID, census running", median(() -> secondsOfTop(1)));
  }

  private static double secondsOfTop(int earlierTops) {
    try (Child poller =
        Child.java(
            Jdk.current(), List.of("-cp", SmallProgram.classPath(), Poller.class.getName()))) {
      poller.awaitLine("ready");
      String[] top = {"top", Long.toString(poller.pid())};
      for (int i = 0; i < earlierTops; i++) {
        seconds(STATEMENT, top);
      }
      return seconds(STATEMENT, top);
    }
  }

  /** Returns the duration of a command that must succeed and print {@code expected}. */
  static double seconds(String expected, String... arguments) {
    long start = System.nanoTime();
    try (Child child = Child.start(command(arguments))) {
      if (!child.awaitSuccess().contains(expected)) {
        throw new IllegalStateException(expected + " is missing from:\n" + child.out());
      }
      return (System.nanoTime() - start) / 1e9;
    }
  }

  static ProcessBuilder command(String... arguments) {
    return new ProcessBuilder(
        Stream.concat(Stream.of("bin/logcensus"), Stream.of(arguments)).toList());
  }

  /** Returns the median of three runs. */
  static double median(DoubleSupplier time) {
    return median(3, time);
  }

  static double median(int runs, DoubleSupplier time) {
    return DoubleStream.generate(time).limit(runs).sorted().toArray()[runs / 2];
  }

  private static void print(String title, double seconds) {
    System.out.printf(Locale.ROOT, "%-24s %5.2f s%n", title, seconds);
  }
}
