package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Summary;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class QuestionsIT {
  private static final Statement FAILED = Statement.literal("pay", Level.ERROR, "No\033[2J", null);
  private static final Statement RETRY = Statement.literal("pay", Level.INFO, "Retrying", null);

  @TempDir Path folder;

  @Test
  void eachQuestionIsAnsweredForTwoInstances() throws IOException {
    write(1, 0, 10);
    write(2, 5, 15);
    String prefix = FAILED.hexId().substring(0, 4);

    assertThat(Cli.run("show", folder, prefix).succeeds().out())
        .contains("No\\u001b[2J", "users 15\n", "Retrying", "only a change of the code");
    JsonObject count = Cli.run("count", folder, prefix, "--json").json();
    assertThat(count.get("eventsAtMost")).hasToString("20");
    assertThat(Cli.run("new", folder).succeeds().out())
        .containsPattern("1970-01-01T00:00:01Z +20 +" + FAILED.hexId());
    assertThat(Cli.run("together", folder).succeeds().out()).startsWith("15 of 15 sampled");
    assertThat(Cli.run("overview", folder).succeeds().out())
        .contains("20 (25.0%) at ERROR", "the busiest 2 make 100.0% of the events");
    Cli.run("show", folder, "oops").fails(2, "16 hex digits");
  }

  private void write(int run, int firstUser, int endUser) throws IOException {
    Summary summary = new Summary(0.001);
    for (long user = firstUser; user < endUser; user++) {
      summary.add(FAILED, "error", new Figures(1, 10, 100));
      summary.add(RETRY, "other", new Figures(3, 30, 3));
      summary.contexts().addDistinct(FAILED, "error", 100, "users", user + 1);
      summary.requests().add(user + 1, FAILED.id(), 1000);
      summary.requests().add(user + 1, RETRY.id(), 1000);
    }
    summary.firsts().add(new First(FAILED, "error", 1000L * run, true));
    Part part =
        new Part(new Source("shop", "pod-" + run, run), 1, 0, 1, 0, 9000, summary.totals().sum());
    SnapshotFile.write(folder.resolve(run + ".lcs"), new Snapshot(List.of(part), summary));
  }
}
