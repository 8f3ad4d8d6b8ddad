package dev.logcensus.benchmarks.engine;

import dev.logcensus.internal.jmx.EngineBackend;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.stress.ManualEngine;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.lang.management.ManagementFactory;
import java.lang.ref.Reference;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import javax.management.MBeanServerFactory;

/** Prints the time that the engine takes to answer, and its heap. */
public final class EngineCosts {

  private EngineCosts() {}

  public static void main(String[] arguments) {
    for (int statements : new int[] {10, 1000, 100_000}) {
      reading(statements);
    }
    List<Line> usual = LogCorpus.generate(1000, 20_000, 1);
    heap("1,000 statements, a fifth built", rig -> logUsual(rig, usual));
    SplittableRandom random = new SplittableRandom(1);
    heap("ever new, longest, two-byte texts", rig -> logWorst(rig, random, 6000));
  }

  private static void reading(int statements) {
    ManualEngine rig = new ManualEngine();
    List<Line> lines = LogCorpus.generate(statements, Math.max(1000, 2 * statements), 1);
    for (int i = 0; i < lines.size(); i++) {
      log(rig, lines.get(i), lines.get(i).format());
      rig.pass(i % (lines.size() / 55) == 0 ? 1000 : 0);
    }
    var server = MBeanServerFactory.newMBeanServer();
    MBeanPublisher.publish(server, new EngineBackend(rig.engine()));
    CensusProbe probe = new CensusProbe(server);
    print(
        "%,d statements: reportJson of 1m %.1f ms, snapshot of all %.1f ms",
        statements,
        medianMillis(100, () -> {}, () -> probe.invoke("reportJson", "1m", "weight", 20)),
        medianMillis(100, () -> {}, () -> probe.invoke("snapshot", "all")));
  }

  /** Fills every step of every window, and then leaves the queue as full as the load makes it. */
  private static void heap(String load, Consumer<ManualEngine> log) {
    long before = liveBytes();
    ManualEngine rig = new ManualEngine();
    for (int second = 0; second < 3900; ) {
      int step = second < 3600 ? 300 : second < 3840 ? 25 : 5;
      log.accept(rig);
      rig.pass(1000);
      rig.pass(1000L * (step - 1));
      second += step;
    }
    long settled = liveBytes();
    Window.EACH.forEach(rig.engine()::recent);
    for (int i = 0; i < 3; i++) {
      log.accept(rig);
    }
    try {
      print(
          "heap, %s: %.1f MB; %.1f MB while read and with the summarizer stalled",
          load, (settled - before) / 1e6, (liveBytes() - before) / 1e6);
    } finally {
      Reference.reachabilityFence(rig);
    }
  }

  private static void logUsual(ManualEngine rig, List<Line> lines) {
    for (Line line : lines) {
      boolean built = line.template().hashCode() % 5 == 0;
      log(rig, line, built ? new String(line.message().toCharArray()) : line.format());
    }
  }

  private static void logWorst(ManualEngine rig, SplittableRandom random, int events) {
    for (int i = 0; i < events; i++) {
      String text =
          random
              .ints(40, 5, 19)
              .mapToObj(length -> word(random, length))
              .collect(Collectors.joining(" "));
      String logger = "com.shop.generated." + word(random, 12) + ".Service";
      // A tenth come again as the same instance, and so fill the table of counters.
      for (int times = i % 10 == 0 ? 30 : 1; times > 0; times--) {
        rig.log(logger, Level.ALL.get(i / 10 % 5), text, Map.of());
      }
    }
  }

  private static String word(SplittableRandom random, int length) {
    return new String(random.ints(length, 'а', 'я').toArray(), 0, length);
  }

  private static void log(ManualEngine rig, Line line, String text) {
    rig.log(line.logger(), Level.parse(line.level()).orElse(Level.INFO), text, Map.of());
  }

  /** Returns the median of the second half of the rounds; the first half is warm-up. */
  private static double medianMillis(int rounds, Runnable prepare, Runnable timed) {
    long[] nanos = new long[rounds];
    for (int round = 0; round < rounds; round++) {
      prepare.run();
      long start = System.nanoTime();
      timed.run();
      nanos[round] = System.nanoTime() - start;
    }
    Arrays.sort(nanos, rounds / 2, rounds);
    return nanos[3 * rounds / 4] / 1e6;
  }

  private static long liveBytes() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  @SuppressWarnings("AnnotateFormatMethod")
  private static void print(String format, Object... values) {
    System.out.println(String.format(Locale.ROOT, format, values));
  }
}
