package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * What {@code diff} makes of known statements, and of inputs that are empty or hold each other's
 * events.
 */
class GatesIT {
  @TempDir Path folder;

  @Test
  void aGateThatCouldNotFailIsRefused() throws IOException {
    Path busy = folder.resolve("busy.lcs");
    Path silent = folder.resolve("silent.lcs");
    SnapshotFile.write(busy, Snapshots.pieces(1, 0, 5));
    SnapshotFile.write(silent, Snapshots.of(2, 0, 5, new Summary()));

    Cli.run("diff", busy, silent, "--fail-on", "new")
        .fails(3, "NEW", "counted no event", "slf4j-simple");
    Cli.run("diff", silent, busy, "--fail-on", "gone").fails(3, "OLD", "counted no event");
    assertThat(Cli.run("diff", busy, silent).succeeds().err()).contains("counted no event");
    assertThat(Cli.run("diff", busy, busy, "--logger", "shpo").succeeds().err())
        .contains("no statement matches --logger");
  }

  @Test
  void aKnownStatementsFileIsTheBaselineOfAJvmAndOfADiff() throws IOException {
    Path known = folder.resolve("known.txt");
    Files.writeString(known, "WARN com.shop.payments.Retry \"Retrying {} in {} ms\"\r\n");
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "baseline: known.txt");
    try (Child shop = Cli.shop(Jdk.current(), "appender burst", "-Dlogcensus.rules=" + rules)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () ->
                  assertThat(CensusProbe.rows(Cli.run("new", shop.pid(), "--json").json()))
                      .extracting(row -> row.get("level").getAsString())
                      .containsExactly("ERROR", "INFO", "INFO"));

      JsonObject diff = Cli.run("diff", known, shop.pid(), "--json").json();
      assertThat(diff.getAsJsonArray("linesToAdd")).hasSize(3);
      for (JsonElement line : diff.getAsJsonArray("linesToAdd")) {
        Files.writeString(known, line.getAsString() + "\n", StandardOpenOption.APPEND);
      }
      Cli.run("diff", known, shop.pid(), "--fail-on", "new").succeeds();
      assertThat(Cli.run("known", shop.pid(), "-o", known).succeeds().out())
          .contains("4 lines: 0 added, 0 removed");
      Cli.run("known", shop.pid(), "-o", folder.resolve("no/known.txt"))
          .fails(4, "known.txt: no such file or folder");
      Cli.run("known", shop.pid(), "-o", rules).fails(2, "would be replaced");
    }
    Cli.run("diff", known, folder, "--fail-on", "up").fails(2, "without counts");
    Path missing = folder.resolve("no/such.txt");
    Cli.run("diff", missing, folder, "--level", "warn")
        .fails(3, "run: logcensus known %s -o %s --level warn".formatted(folder, missing));
    Cli.run("top", known).fails(3, "Give it to diff as OLD");
    Cli.finish(Cli.command(Map.of(), "diff", "-", folder).redirectInput(known.toFile()))
        .fails(3, "Save it");
    Files.writeString(known, "=======", StandardOpenOption.APPEND);
    Cli.run("diff", known, folder).fails(3, "known.txt:7: a merge conflict");
  }

  @Test
  void aRunningJvmIsComparedByWhatItLoggedSinceItsSnapshot() {
    Path before = folder.resolve("before it.lcs");
    try (Child shop = Cli.shop(Jdk.current(), "appender burst")) {
      assertThat(Cli.run("snapshot", shop.pid(), before).succeeds().err())
          .contains("logcensus diff '" + before + "' " + shop.pid());
      shop.tell("burst\n".repeat(500) + "end");
      shop.awaitLine("done end");

      JsonObject diff = Cli.run("diff", before, shop.pid(), "--level", "error", "--json").json();

      assertThat(diff.getAsJsonArray("up"))
          .extracting(
              change -> change.getAsJsonObject().getAsJsonObject("after").get("events").getAsLong())
          .containsExactly(500L * 7);
      assertThat(diff.getAsJsonObject("after").get("from"))
          .isEqualTo(diff.getAsJsonObject("before").get("to"));
    }
  }
}
