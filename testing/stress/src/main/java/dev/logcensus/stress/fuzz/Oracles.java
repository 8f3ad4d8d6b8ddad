package dev.logcensus.stress.fuzz;

import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.wire.WireFormatException;
import java.util.Collection;
import java.util.List;

/** Checks that several fuzz targets share. */
final class Oracles {
  private Oracles() {}

  static void require(boolean holds, String what) {
    if (!holds) {
      throw new AssertionError(what);
    }
  }

  /** Requires that a snapshot can be encoded and decoded with its totals intact. */
  static Snapshot requireStorable(Snapshot snapshot) {
    try {
      Snapshot read = SnapshotCodec.decode(SnapshotCodec.encode(snapshot));
      require(
          read.summary().totals().sum().equals(snapshot.summary().totals().sum()),
          "storing changed the totals");
      return read;
    } catch (WireFormatException e) {
      throw new AssertionError("a snapshot that we wrote is refused", e);
    }
  }

  /** One event of each statement is still one event after folding and storing. */
  static void requireCountable(List<Statement> statements, Collection<Statement> learned) {
    Summary summary = new Summary(0.0001);
    statements.forEach(statement -> summary.add(statement, "other", new Figures(1, 1, 1)));
    summary.fold(learned);
    Summary read = requireStorable(new Snapshot(List.of(), summary)).summary();
    long events = read.rows().stream().mapToLong(row -> row.counted().events()).sum();
    require(events == statements.size(), "the rows do not add up to the events");
  }
}
