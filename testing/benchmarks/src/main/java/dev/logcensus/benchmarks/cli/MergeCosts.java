package dev.logcensus.benchmarks.cli;

import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;

/**
 * Times {@code merge} and {@code report}, and finds the least heap that the merge needs. Run it in
 * the project's root. The arguments are numbers of statements for each instance.
 */
public final class MergeCosts {
  private static final String SHARED = "21st on each instance, and first overall";

  private MergeCosts() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println("statements  snapshots  KB each  merge s  least heap in MB  report s");
    for (String statements : arguments.length > 0 ? arguments : new String[] {"300", "3000"}) {
      measure(Integer.parseInt(statements));
    }
  }

  private static void measure(int statements) throws IOException {
    Path folder = Files.createTempDirectory("logcensus-merge-");
    Path page = folder.resolveSibling(folder.getFileName() + ".html");
    List<Path> files = new ArrayList<>();
    try {
      for (int snapshots : new int[] {200, 2000}) {
        while (files.size() < snapshots) {
          byte[] bytes = SnapshotCodec.encode(instance(files.size(), statements));
          files.add(Files.write(folder.resolve(files.size() + ".lcs"), bytes));
        }
        String[] merge = {"merge", folder.toString(), "--limit", "1"};
        String[] report = {"report", folder.toString(), "--html", page.toString()};
        int heap = 16;
        while (!succeeds(merge, heap)) {
          heap *= 2;
        }
        System.out.printf(
            "%10d  %9d  %7d  %7.2f  %16d  %8.2f%n",
            statements,
            snapshots,
            Files.size(files.get(0)) / 1024,
            CommandTimes.median(() -> CommandTimes.seconds(SHARED, merge)),
            heap,
            CommandTimes.median(() -> CommandTimes.seconds("", report)));
      }
    } finally {
      for (Path file : files) {
        Files.delete(file);
      }
      Files.delete(folder);
      Files.deleteIfExists(page);
    }
  }

  /**
   * Makes one instance's snapshot: twenty heavy statements of its own, one that all instances
   * share, and a long tail.
   */
  private static Snapshot instance(int number, int statements) {
    SplittableRandom random = new SplittableRandom(number);
    Summary summary = new Summary(0.001);
    for (int i = 0; i < statements; i++) {
      int line = i + statements * random.nextInt(2);
      String template =
          i < 20
              ? "Tenant job " + number + "-" + i + " is retrying {} after {} ms"
              : i == 20 ? SHARED : "Step " + line + " of order {} took {} ms for customer {}";
      long events = i < 20 ? 11_000 + i : i == 20 ? 10_000 : 1 + random.nextInt(1 + 40_000 / i);
      summary.add(
          Statement.literal("com.shop.service.Class" + i / 8, Level.INFO, template, null),
          "other",
          new Figures(events, events * (40 + i % 60), events));
    }
    Source source = new Source("shop", "pod-" + number, number);
    Part part = new Part(source, 1, 0, 60, 0, 60_000, summary.totals().sum());
    return new Snapshot(List.of(part), summary);
  }

  /** Returns false if the heap was too small. */
  private static boolean succeeds(String[] arguments, int heapMegabytes) {
    ProcessBuilder command = CommandTimes.command(arguments);
    command.environment().put("LOGCENSUS_JAVA_OPTS", "-Xmx" + heapMegabytes + "m");
    try (Child merge = Child.start(command)) {
      if (merge.awaitExit() != 0 && merge.err().contains("OutOfMemoryError")) {
        return false;
      }
      if (!merge.awaitSuccess().contains(SHARED)) {
        throw new IllegalStateException("the wrong statement came first:\n" + merge.out());
      }
      return true;
    }
  }
}
