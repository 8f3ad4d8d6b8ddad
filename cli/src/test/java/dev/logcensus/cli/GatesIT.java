package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** What {@code diff} makes of inputs that are empty, or that hold each other's events. */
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
