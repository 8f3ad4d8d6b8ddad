package dev.logcensus.stress.soak;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryType;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/**
 * The soak test: it logs, edits rules and queries all at once, and then checks the counts, the
 * snapshot files and the heap. Its arguments are seconds, a seed and an empty folder. It exits with
 * 1 if any check fails.
 */
public final class Soak {
  /** The 5m window takes this long to fill, and the heap grows until then. */
  private static final int FILLING_SECONDS = 300;

  private static final int SECONDS_A_SAMPLE = 10;

  private final Operator operator;
  private final Traffic traffic = new Traffic();
  private final CensusProbe census = CensusProbe.local();
  private final List<Double> megabytes = new ArrayList<>();
  private boolean failed;

  /** While Logback is reset it has no appender, so the truth is known only if nothing is logged. */
  private final ReadWriteLock logging = new ReentrantReadWriteLock(true);

  private Soak(Operator operator) {
    this.operator = operator;
  }

  public static void main(String[] arguments) throws Exception {
    Soak soak = new Soak(new Operator(Path.of(arguments[2])));
    soak.run(Integer.parseInt(arguments[0]), Long.parseLong(arguments[1]));
    System.exit(soak.failed ? 1 : 0);
  }

  private void run(int seconds, long seed) throws Exception {
    // A short soak does the rare things more often.
    long rarely = Math.min(10_000, seconds * 200L);
    // The random limits of a short soak might suppress nothing, which would leave that sum
    // unchecked.
    serve(new SplittableRandom(seed), 10);
    census.invoke(
        "limit", Statement.literal("shop", Level.INFO, Traffic.SOLD, null).hexId(), "0", "2s");
    serve(new SplittableRandom(seed), 10);
    RepeatingTasks chores = new RepeatingTasks(seed);
    chores.every(20, "batches", logged(random -> serve(random, 15)));
    chores.every(20, "batches", logged(random -> serve(random, 15)));
    chores.every(20, "threads", logged(this::serveOnNewThread));
    chores.every(rarely, "bursts", logged(traffic::burst));
    chores.every(rarely, "rule edits", random -> operator.editRules());
    chores.every(rarely, "reconfigurations", quiet(random -> operator.reconfigure()));
    chores.every(rarely / 5, "operations", random -> operator.ask(census, random));
    chores.every(rarely, "limits", random -> operator.limit(census, random));
    chores.every(rarely, "scrapes", random -> operator.scrape(census));
    for (int left = seconds; left > 0; left -= SECONDS_A_SAMPLE) {
      Thread.sleep(1000L * Math.min(left, SECONDS_A_SAMPLE));
      quiet(random -> sampleHeap()).run(new SplittableRandom(seed));
    }
    List<Throwable> failures = chores.stop();
    failures.forEach(failure -> failure.printStackTrace(System.err));

    System.out.println(chores.done());
    expect("failed calls", failures.size(), 0);
    expect("InternalErrors", (Long) census.attribute("InternalErrors"), 0);
    System.out.printf(
        "%s%s", census.attribute("LastInternalError"), census.attribute("SnapshotError"));
    checkCounts(census.report("all", "events", 100));
    checkFiles();
    checkHeap();
  }

  private void checkCounts(JsonObject report) {
    System.out.printf(
        "%s events, %s shed, %s distinct statements%n",
        report.get("events"), report.get("shed"), report.get("distinctStatements"));
    for (String level : List.of("INFO", "WARN", "ERROR")) {
      long events =
          report.getAsJsonObject("levels").getAsJsonObject(level).get("events").getAsLong();
      long ignored = level.equals("INFO") ? report.get("ignored").getAsLong() : 0;
      expect(level + " events", events + ignored, traffic.logged(level));
    }
    long suppressed = report.get("suppressed").getAsLong();
    expect("suppressed events", suppressed, 1, Long.MAX_VALUE);
    expect(
        "written and suppressed events",
        WrittenEvents.count() + suppressed,
        traffic.logged("INFO") + traffic.logged("WARN") + traffic.logged("ERROR"));
    expect("notes in place of traces", WrittenEvents.notes(), 1, Long.MAX_VALUE);
    expect("omitted traces", report.get("tracesOmitted").getAsLong(), WrittenEvents.notes());
    for (String template : List.of(Traffic.SOLD, Traffic.SHIPPED, Traffic.DECLINED)) {
      JsonObject row =
          CensusProbe.rows(report).stream()
              .filter(candidate -> candidate.get("template").getAsString().equals(template))
              .findFirst()
              .orElseThrow();
      long least = row.get("events").getAsLong();
      expect(template, traffic.logged(template), least, least + row.get("error").getAsLong());
    }
  }

  private void checkFiles() throws IOException {
    operator.stopLogging();
    Summary stored =
        SnapshotFiles.merge(List.of(operator.snapshots()), TimeRange.ALL).snapshot().summary();
    expect(
        "events in the snapshot files",
        stored.totals().sum().events() + stored.ignored(),
        traffic.logged("INFO") + traffic.logged("WARN") + traffic.logged("ERROR"));
  }

  /**
   * Readers' temporary copies make single samples noisy, so the medians of two long stretches are
   * compared.
   */
  private void checkHeap() {
    System.out.println("Live heap in MB, every " + SECONDS_A_SAMPLE + " s: " + megabytes);
    int filled = FILLING_SECONDS / SECONDS_A_SAMPLE;
    if (megabytes.size() >= 2 * filled) {
      int middle = (filled + megabytes.size()) / 2;
      long earlier = medianKilobytes(megabytes.subList(filled, middle));
      long later = medianKilobytes(megabytes.subList(middle, megabytes.size()));
      expect("median KB of the last stretch", later, 0, earlier + earlier / 10);
    }
  }

  private static long medianKilobytes(List<Double> samples) {
    return (long) (1000 * samples.stream().sorted().toList().get(samples.size() / 2));
  }

  private void sampleHeap() {
    census.report("1m", "events", 1); // empties the queue
    System.gc();
    // As the collector left it: other threads have been allocating since.
    long bytes =
        ManagementFactory.getMemoryPoolMXBeans().stream()
            .filter(pool -> pool.getType() == MemoryType.HEAP)
            .mapToLong(pool -> pool.getCollectionUsage().getUsed())
            .sum();
    megabytes.add(Math.round(bytes / 1e5) / 10.0);
  }

  private void serve(SplittableRandom random, int requests) {
    for (int i = 0; i < requests; i++) {
      traffic.serve(random);
    }
  }

  private void serveOnNewThread(SplittableRandom random) throws InterruptedException {
    Thread thread = new Thread(() -> serve(random, 5));
    thread.start();
    thread.join();
  }

  private RepeatingTasks.Chore logged(RepeatingTasks.Chore chore) {
    return holding(logging.readLock(), chore);
  }

  private RepeatingTasks.Chore quiet(RepeatingTasks.Chore chore) {
    return holding(logging.writeLock(), chore);
  }

  private static RepeatingTasks.Chore holding(Lock lock, RepeatingTasks.Chore chore) {
    return random -> {
      lock.lock();
      try {
        chore.run(random);
      } finally {
        lock.unlock();
      }
    };
  }

  private void expect(String what, long actual, long wanted) {
    expect(what, actual, wanted, wanted);
  }

  private void expect(String what, long actual, long least, long most) {
    boolean holds = actual >= least && actual <= most;
    failed |= !holds;
    System.out.printf(
        "%s %s: %d (must be %s)%n",
        holds ? "ok  " : "FAIL", what, actual, least == most ? least : least + " to " + most);
  }
}
