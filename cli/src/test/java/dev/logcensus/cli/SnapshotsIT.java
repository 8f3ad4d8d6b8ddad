package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SnapshotsIT {
  private static final long START = Instant.parse("2020-03-01T09:00:00Z").toEpochMilli();
  private static final long HOUR = 3_600_000;

  @TempDir Path folder;

  @Test
  void aSavedJvmReadsLikeTheJvmAndCountsOnceBesideIt() throws IOException {
    try (Child shop = Cli.shop(Jdk.current(), "appender burst")) {
      Path file = Path.of(Cli.run("snapshot", shop.pid(), "-o", folder).succeeds().out().strip());
      assertThat(file).hasParent(folder);
      assertThat(Cli.run("top", file, "--json").json().get("events")).hasToString("128");

      JsonObject both = Cli.run("merge", folder, shop.pid(), "--json", "--since", "1h").json();
      assertThat(both.get("events")).hasToString("128");
      assertThat(both.get("duplicates")).hasToString("1");
    }
  }

  @Test
  void mergeNamesWhoAddsMostAndWhatItLeftOut() throws IOException {
    write("a.lcs", 1, 0, 2, Map.of("Shared", 30, "Own \033[2J", 50));
    write("b.lcs", 2, 0, 2, Map.of("Shared", 40));
    write("cut.lcs", 2, 1, 3, Map.of("Shared", 7));
    Path sum = folder.resolve(".sum");

    Cli merge =
        Cli.run(Map.of("TZ", "UTC"), "merge", folder, folder.resolve("a.lcs"), "-o", sum)
            .succeeds();

    assertThat(merge.out())
        .isEqualTo(
            """
            2020-03-01T09:00:00Z to 2020-03-01T11:00:00Z. Instances: 2. \
            Snapshots: 2 counted, 1 duplicate, 1 left out
            2 inputs at 2020-03-01 11:00:00, window all (2h 0m), by weight
            120 events, 1,200 bytes, weight 120, 2 statements

            #  % OF WEIGHT  EVENTS/S  EVENTS  BYTES  WEIGHT  MOST FROM       ID                LEVEL  LOGGER  STATEMENT
            1        58.3%     <0.01      70  700 B      70  pod-2 (57.1%)   cf23a0258fad0330  INFO   shop    Shared
            2        41.7%     <0.01      50  500 B      50  pod-1 (100.0%)  93fccb57436838da  INFO   shop    Own \\u001b[2J

            % OF WEIGHT  EVENTS  BYTES  WEIGHT  SERVICE / INSTANCE
                  66.7%      80  800 B      80  shop / pod-1
                  33.3%      40  400 B      40  shop / pod-2

            Next: logcensus report SUM --html report.html   # a page to pass on
            """
                .replace("SUM", sum.toString()));
    assertThat(merge.err()).contains("left out " + folder.resolve("cut.lcs"), "Up to 7");
    assertThat(SnapshotFile.read(sum).summary().totals().sum().events()).isEqualTo(120);
  }

  @Test
  void timesChooseAmongFiles() throws IOException {
    for (int hour = 0; hour < 4; hour++) {
      write(hour + ".lcs", 1, hour, hour + 1, Map.of("Tick", 1 << hour));
    }
    Map<String, String> berlin = Map.of("TZ", "Europe/Berlin");

    Cli between =
        Cli.run(
            berlin,
            "top",
            folder,
            "--json",
            "--since",
            "2020-03-01 11:00",
            "--until",
            "2020-03-01T12:00Z");
    assertThat(between.json().get("events")).hasToString("6");
    assertThat(Cli.run("top", folder, "--json", "-w", "1h").json().get("events")).hasToString("8");
    assertThat(Cli.run(berlin, "top", folder).succeeds().out())
        .contains(" at 2020-03-01 14:00:00,");
    Cli.run("top", folder, "--since", "2h").fails(3, "They run from 2020-03-01T09:00:00Z");
    Cli.run("top", folder, "--since", "soon").fails(2, "'soon' is not a time");
  }

  @Test
  void aGateFailsOnlyOnWhatItWasAskedAboutAndNeverPassesOnBadInput() throws IOException {
    Path older = write("old.lcs", 1, 0, 1, Map.of("Tick", 500));
    Path newer = write("new.lcs", 2, 1, 3, Map.of("Tick", 1000, "Tock", 1));

    Cli failed = Cli.run("diff", folder, "--at", "2020-03-01T10:00Z", "--fail-on", "new");
    assertThat(failed.exit()).isEqualTo(1);
    assertThat(failed.out()).contains("New (1)", "Tock").doesNotContain("Tick");
    assertThat(failed.err()).isEqualTo("logcensus: failed by --fail-on: 1 new\n");
    Cli passed = Cli.run("diff", older, newer, "--fail-on", "new,up", "--level", "warn", "--json");
    assertThat(passed.json().getAsJsonArray("new")).isEmpty();
    assertThat(Cli.run("diff", folder, newer).succeeds().err()).contains("OLD holds events of NEW");

    Files.write(newer, new byte[] {'L', 'C'});
    Cli.run("diff", older, folder, "--fail-on", "new").fails(3, newer + ": truncated");
    Cli.run("diff", older, "no/such").fails(3, "no/such: no such file");
    Cli.run("merge", older, "-o", folder.resolve("no/such")).fails(4, "cannot write");
  }

  @Test
  void outputGoesWhereItsNameSaysAndReplacesNoOtherKindOfFile() throws IOException {
    Path input = write("a.lcs", 1, 0, 1, Map.of("Tick", 5));
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "service: shop");

    Cli.run("snapshot", input, rules).fails(2, "is not a snapshot");
    Path saved = Path.of(Cli.run("snapshot", input, folder + "/new/").succeeds().out().strip());
    Cli.run("report", input, "-o", folder.resolve("page.html")).succeeds();
    Cli both = Cli.run("top", input, saved, "--rules", rules).succeeds();

    assertThat(rules).hasContent("service: shop");
    assertThat(saved).hasParent(folder.resolve("new"));
    assertThat(folder.resolve("page.html")).content(UTF_8).startsWith("<!doctype html>");
    assertThat(both.err()).contains("--rules was not applied");
  }

  private Path write(String name, int run, int from, int to, Map<String, Integer> events)
      throws IOException {
    Summary summary = new Summary(0.001);
    events.forEach(
        (template, count) ->
            summary.add(
                Statement.literal("shop", Level.INFO, template, null),
                "other",
                new Figures(count, 10L * count, count)));
    Source source = new Source("shop", "pod-" + run, run);
    Part part =
        new Part(
            source, to, from, to, START + from * HOUR, START + to * HOUR, summary.totals().sum());
    SnapshotFile.write(folder.resolve(name), new Snapshot(List.of(part), summary));
    return folder.resolve(name);
  }
}
