package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The answers as someone reads them who has not opened the manual. */
class PlainWordsIT {
  private static final String JARGON =
      "(?is).*(\\+ERR|\\bshed\\b|built text|effectively|\\b1 [a-z]+s\\b|unknown).*";

  @TempDir Path folder;

  @Test
  void eachAnswerIsPlainAndItsNextStepCanBePasted() throws IOException {
    Summary summary = new Summary(0.001);
    summary.add(
        Statement.literal("com.shop.Cart", Level.ERROR, "Lost {}", null),
        "error",
        Figures.weighted(1, 90, 100));
    Path file = folder.resolve("Ann's $run.lcs");
    SnapshotFile.write(file, Snapshots.of(1, 0, 1, summary));

    String top = Cli.run(Map.of("COLUMNS", "80"), "top", file, "--price-per-gb=1").succeeds().out();
    String next =
        top.substring(top.indexOf("Next: logcensus ")).replace("Next: logcensus", "\"$0\"");
    String show =
        Cli.finish(new ProcessBuilder("sh", "-c", next, Cli.SCRIPT.toString())).succeeds().out();

    assertThat(top)
        .containsPattern("# +% OF WEIGHT +EVENTS/S +EVENTS +BYTES +WEIGHT +COST/MONTH +ID +LEVEL\n")
        .contains(
            "1 event, 90 bytes",
            "logger com.shop.Cart",
            "scaled up from only 1m 0s",
            "by its type: error 100.")
        .doesNotContain("(other)", "UNDERCOUNT");
    assertThat(show).contains("Lost {}", "1 ERROR event of 90 B");
    assertThat(List.of(top, show, Cli.run("overview", file).out(), Cli.run("new", file).out()))
        .allSatisfy(
            answer -> assertThat(answer).contains("\nNext: logcensus ").doesNotMatch(JARGON));
    assertThat(Cli.run().succeeds().out())
        .containsSubsequence("Start here", "logcensus ps", "Commands");
  }

  @Test
  void lookingBackIsAdvisedOnlyIfThereIsSomethingToSee() {
    try (Child shop = Cli.shop(Jdk.current(), "appender")) {
      assertThat(Cli.run("top", shop.pid()).succeeds().err())
          .contains("--watch")
          .doesNotContain("--window");
    }
  }
}
