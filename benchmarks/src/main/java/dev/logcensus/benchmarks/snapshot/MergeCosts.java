package dev.logcensus.benchmarks.snapshot;

import dev.logcensus.snapshot.Part;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.snapshot.SnapshotCodec;
import dev.logcensus.snapshot.Source;
import dev.logcensus.statement.Level;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.Figures;
import dev.logcensus.summary.Summary;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.stream.DoubleStream;

/**
 * Times {@code bin/logcensus merge} from start to exit, and finds the least heap that it needs. Run
 * it in the project's root. The arguments are numbers of statements for each instance.
 */
public final class MergeCosts {
  private static final String SHARED = "21st on each instance, and first overall";

  private MergeCosts() {}

  public static void main(String[] arguments) throws IOException {
    System.out.println("statements  snapshots  KB each  seconds (median of 3)  least heap in MB");
    for (String statements : arguments.length > 0 ? arguments : new String[] {"300", "3000"}) {
      measure(Integer.parseInt(statements));
    }
  }

  private static void measure(int statements) throws IOException {
    Path folder = Files.createTempDirectory("logcensus-merge-");
    List<Path> files = new ArrayList<>();
    try {
      for (int snapshots : new int[] {200, 2000}) {
        while (files.size() < snapshots) {
          byte[] bytes = SnapshotCodec.encode(instance(files.size(), statements));
          files.add(Files.write(folder.resolve(files.size() + ".lcs"), bytes));
        }
        double[] seconds = DoubleStream.generate(() -> time(folder)).limit(3).sorted().toArray();
        int heap = 16;
        while (!merges(folder, "-Xmx" + heap + "m")) {
          heap *= 2;
        }
        System.out.printf(
            "%10d  %9d  %7d  %21.2f  %16d%n",
            statements, snapshots, Files.size(files.get(0)) / 1024, seconds[1], heap);
      }
    } finally {
      for (Path file : files) {
        Files.delete(file);
      }
      Files.delete(folder);
    }
  }

  /** Twenty heavy statements of its own, the shared one, and a tail from the service's code. */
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

  private static double time(Path folder) {
    long start = System.nanoTime();
    if (!merges(folder, "")) {
      throw new IllegalStateException("out of memory with the default heap");
    }
    return (System.nanoTime() - start) / 1e9;
  }

  /** Returns false if the heap was too small. */
  private static boolean merges(Path folder, String javaOptions) {
    ProcessBuilder command =
        new ProcessBuilder("bin/logcensus", "merge", folder.toString(), "--limit", "1");
    command.environment().put("LOGCENSUS_JAVA_OPTS", javaOptions);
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
