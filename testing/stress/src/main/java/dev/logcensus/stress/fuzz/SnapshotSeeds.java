package dev.logcensus.stress.fuzz;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.snapshot.Unframed;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.RecoverableSummary;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.testkit.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Generates small snapshots as the fuzzer's starting inputs. They are made by code so that they
 * follow changes to the format.
 */
public final class SnapshotSeeds {
  private static final LogType TYPE = new LogType("other", 3, false);
  private static final long NOW = 1_800_000_000_000L;

  private SnapshotSeeds() {}

  /** Writes them into the folder that is named. */
  public static void main(String[] arguments) throws IOException {
    for (Snapshot seed : all()) {
      Path file = Path.of(arguments[0], "seed-" + seed.parts().get(0).source().run());
      Files.write(file, Unframed.of(seed));
    }
  }

  public static List<Snapshot> all() {
    return List.of(of(1), of(3), of(4), of(14));
  }

  private static Snapshot of(int statements) {
    Summary summary = new Summary(0.25);
    TemplateMiner miner = new TemplateMiner();
    for (int i = 0; i < statements; i++) {
      Level level = i % 4 == 3 ? Level.ERROR : Level.INFO;
      Statement statement =
          i % 2 == 0
              ? Statement.literal("a", level, Words.of(i) + " {}", null)
              : miner.derive("b", level, "E", "Hello to " + Words.of(i) + " at 7");
      summary.add(statement, TYPE, 100 + i, 1000);
      summary.requests().add(i / 2, statement.id(), NOW);
      if (i < 2) {
        summary.firsts().add(new First(statement, TYPE.name(), NOW, true));
        summary.surges().add(statement.id(), new Surge(50, 1, 50, NOW));
        summary.contexts().addDistinct(statement, TYPE.name(), 3, "users", i);
        summary.contexts().addValue(statement, 3, "tenant", "acme");
      }
    }
    new RecoverableSummary(summary, new Faults())
        .addShed("b", Level.INFO, TYPE, statements - 1, 10L * (statements - 1));
    Source source = new Source("shop", "one", statements);
    return new Snapshot(
        List.of(new Part(source, 1, 0, 5, NOW, NOW + 60_000, summary.totals().sum())), summary);
  }
}
