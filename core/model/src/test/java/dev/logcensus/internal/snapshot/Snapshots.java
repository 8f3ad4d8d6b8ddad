package dev.logcensus.internal.snapshot;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.List;

/** Makes snapshots by hand. A piece lasts a minute. */
public final class Snapshots {
  public static final long START = Instant.parse("2027-03-01T09:00:00Z").toEpochMilli();
  public static final long MINUTE = 60_000;

  private Snapshots() {}

  /** The sample file of a format version. */
  public static Snapshot ofFormat(int version) throws IOException {
    try (InputStream in = Snapshots.class.getResourceAsStream("version-" + version + ".lcs")) {
      return SnapshotCodec.decode(in.readAllBytes());
    }
  }

  public static Statement info(String template) {
    return Statement.literal("shop", Level.INFO, template, null);
  }

  public static void add(Summary summary, Statement statement, long events) {
    summary.add(statement, "other", new Figures(events, 10 * events, events));
  }

  /** Pieces of the run with this number, each with ten events of one statement. */
  public static Snapshot pieces(int run, long first, long end) {
    Summary summary = new Summary(0.001);
    add(summary, info("Tick"), 10 * (end - first));
    return of(run, first, end, summary);
  }

  public static Snapshot of(int run, long first, long end, Summary summary) {
    Part part =
        new Part(
            new Source("shop", "pod-" + run, run),
            end,
            first,
            end,
            START + first * MINUTE,
            START + end * MINUTE,
            summary.totals().sum());
    return new Snapshot(List.of(part), summary);
  }

  public static long events(Snapshot snapshot) {
    return snapshot.summary().totals().sum().events();
  }
}
