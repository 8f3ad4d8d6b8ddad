package dev.logcensus.cli;

import static dev.logcensus.cli.logs.SampleLogs.START;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.cli.logs.SampleLogs;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The packaged command on log files. */
class LogFilesIT {
  @TempDir Path folder;

  private Path write(String name, SampleLogs log) throws IOException {
    return Files.writeString(folder.resolve(name), log.text());
  }

  private static JsonObject firstRow(Cli run) {
    return CensusProbe.rows(run.json()).get(0);
  }

  @Test
  void ranksFilesFoldersAndPipesByTheRules() throws IOException {
    Path log = write("app.log", SampleLogs.shop(1000));
    Path logs = Files.createDirectory(folder.resolve("logs"));
    Files.write(logs.resolve("app.log.1.gz"), SampleLogs.gzip(SampleLogs.shop(2000).text()));
    byte[] noise = new byte[5000];
    new SplittableRandom(1).nextBytes(noise);
    Path dump = Files.write(logs.resolve("heap.bin"), noise);
    Path rules =
        Files.writeString(
            folder.resolve("rules.yaml"),
            "types:\n  - { name: chat, levels: [DEBUG], weight: 1000 }\n");

    Cli all =
        Cli.finish(
            Cli.command(Map.of(), "top", log, logs, log, "-", "--rules", rules, "--json")
                .redirectInput(log.toFile()));
    assertThat(firstRow(all).get("template").getAsString()).isEqualTo("Settings of <*>:");
    assertThat(firstRow(all).get("weight").getAsLong()).isEqualTo(400 * 1000);
    assertThat(all.err())
        .contains("read 3 files as text with time", "4,000 events", "left out " + dump);

    Cli part =
        Cli.run(
            "top",
            log,
            "--since",
            START.plusSeconds(10),
            "--until",
            START.plusSeconds(30),
            "--json");
    assertThat(firstRow(part).get("events").getAsLong()).isEqualTo(20);
    Cli.run("top", dump).fails(3, "heap.bin", "binary");
    Cli.run("top", log, "--until", START).fails(3, "no event", "2027-03-14T10:00:00Z");
    Cli.run("top", log, "--pattern", "<%p> %m").fails(3, "fits --pattern");
  }

  @Test
  void tailsSavesChartsAndComparesALog() throws IOException {
    SampleLogs shop = SampleLogs.shop(3000);
    Path old = write("old.log", shop);
    for (int i = 1; i <= 3; i++) {
      shop.add(START.plusSeconds(400 + i), "WARN", "Disk \u001B]0;x\u0007 at <*>", i, "\tfull\n");
    }
    Path now = write("new.log", shop);
    Cli gate = Cli.run("diff", now, "--at", START.plusSeconds(200), "--fail-on", "new", "--json");
    assertThat(gate.exit()).isEqualTo(1);
    assertThat(gate.err()).contains("1 new");
    assertThat(Cli.run("diff", old, now, "--fail-on", "new").err()).contains("1 new");

    String id = firstRow(Cli.run("top", now, "--window", "1m", "--json")).get("id").getAsString();
    assertThat(Cli.run("tail", now, id.substring(0, 8), "-n", 2).succeeds().out().lines())
        .map(line -> line.replaceFirst(".* - ", ""))
        .containsExactly(
            "Disk \\u001b]0;x\\u0007 at 2", "\tfull", "Disk \\u001b]0;x\\u0007 at 3", "\tfull");

    Path saved = folder.resolve("old.lcs");
    assertThat(Cli.run("snapshot", old, saved).succeeds().err())
        .contains("may hold words from the log");
    assertThat(firstRow(Cli.run("top", saved, old, "--json")).get("events").getAsLong())
        .isEqualTo(300);
    Path page = folder.resolve("page.html");
    assertThat(Cli.run("report", now, "--html", page).succeeds().err()).contains("wrote " + page);
    assertThat(page).content().contains("\"timeline\":{", "may hold words from the log");
  }

  @Test
  void aLogThatWasNotReadRightPassesNoGateUntilItHasTheSuggestedPattern() throws IOException {
    String line = "app~2027-03-14 10:00:00~%s~com.shop.Cart~%s\n";
    String idle = line.formatted("INFO", "Idle").repeat(30);
    Path old = Files.writeString(folder.resolve("old.log"), idle);
    Path now =
        Files.writeString(
            folder.resolve("new.log"), idle + line.formatted("ERROR", "Disk is full"));

    Cli top = Cli.run("top", now).succeeds();
    assertThat(top.out()).contains("new.log (NOT READ RIGHT)");
    assertThat(top.err()).contains("do not trust these rows", "~INFO~com.shop.Cart~Idle");
    Cli.run("diff", old, now, "--fail-on", "new").fails(3, "levels", "were not read");
    Cli.run("top", now, "--level", "warn").fails(3, "--level cannot be applied");
    Cli.run("known", now).fails(3, "were not read");
    Cli.run("snapshot", now, folder.resolve("new.lcs")).fails(3, "were not read");

    String pattern = top.err().replaceFirst("(?s).*--pattern '(.*)'.*", "$1");
    Cli gate =
        Cli.run("diff", old, now, "--fail-on", "new", "--level", "warn", "--pattern", pattern);
    assertThat(gate.exit()).isEqualTo(1);
    assertThat(gate.out()).contains("Disk is full");
  }

  @Test
  void saysWhatItCannotUse() throws IOException {
    Path bare =
        Files.writeString(folder.resolve("bare.log"), "\tat a.B.c(B.java:1)\nCart 7 was saved\n");
    Cli.run("top", bare, "--level", "warn").fails(3, "no levels were found");
    assertThat(
            Cli.run("top", bare, "--classpath", Files.createDirectory(folder.resolve("lib")))
                .succeeds()
                .err())
        .contains("left out 20 bytes", "--classpath has the code of no statement");
  }

  @Test
  void readsEachKindOfArchiveFromThePackagedJar() throws IOException {
    write("app.log", SampleLogs.shop(100));
    for (String compression : List.of("gz", "bzip2", "xz")) {
      Path file =
          SampleLogs.archive(
              folder,
              "tar " + compression,
              Map.of("app.log", Files.readAllBytes(folder.resolve("app.log"))));
      assertThat(Cli.run("top", file, "--json").json().get("events").getAsLong()).isEqualTo(100);
    }
    Path zip =
        SampleLogs.archive(
            folder, "zip", Map.of("a.csv", "level,message\nWARN,Idle\n".getBytes(UTF_8)));
    assertThat(firstRow(Cli.run("top", zip, "--json")).get("template").getAsString())
        .isEqualTo("Idle");
  }

  @Test
  void whatALogCannotTellIsNotMadeUp() throws IOException {
    Path timed = write("app.log", SampleLogs.shop(100));
    assertThat(Cli.run("overview", timed).succeeds().out()).contains("not measured in log files");
    Cli.run("top", timed, "--by", "surge").fails(2, "surges are not measured");
    Path untimed = Files.writeString(folder.resolve("bare.log"), "Cart 7 was saved\n");
    Cli.run("top", untimed, "--window", "1m").fails(3, "cannot be cut by time");
    Path saved = folder.resolve("bare.lcs");
    Cli.run("snapshot", untimed, saved).succeeds();
    Cli.run("top", saved, "--since", "1h").fails(3, "cannot be cut by time");
  }

  @Test
  void watchesAPipeThatStaysOpen() {
    try (Child top = Child.start(Cli.command(Map.of(), "top", "-", "--interval", "0.2", "--csv"))) {
      top.tell("2027-03-14 10:00:00 INFO a.B - First of 2");
      top.awaitLine("First of <*>");
      top.tell("2027-03-14 10:00:01 INFO a.B - Second of 2");
      top.awaitLine("Second of <*>");
    }
  }

  @Test
  void theCodeGivesItsOwnTemplatesAndFullLoggers() throws IOException {
    String header = "2027-03-14 10:00:00 WARN [main] d.l.c.LogFilesIT$Till - ";
    Path log =
        Files.write(
            folder.resolve("app.log"),
            Stream.of(
                    "Card 7 of Ann Lee was declined",
                    "Opened drawer left for Bob",
                    "select 1",
                    "Counted 3 coins")
                .map(header::concat)
                .toList());
    Cli run = Cli.run("top", log, "--classpath", Child.locationOf(Till.class), "--json");
    assertThat(CensusProbe.rows(run.json()))
        .allMatch(row -> row.get("logger").getAsString().equals(Till.class.getName()))
        .map(row -> row.get("origin").getAsString() + " " + row.get("template").getAsString())
        .containsExactlyInAnyOrder(
            "literal Card {} of {} was declined",
            "code Opened drawer <*> for <*>",
            "text <*>",
            "code Counted <*> coins");
    assertThat(run.out()).contains("Till.pay(LogFilesIT.java:", "\"template\":\"select <*>\"");

    Path saved = folder.resolve("code.lcs");
    Cli.run("snapshot", log, saved, "--classpath", Child.locationOf(Till.class)).succeeds();
    Path later =
        Files.writeString(folder.resolve("later.log"), header + "Card 8 of Bo was declined\n");
    assertThat(
            Cli.run("diff", saved, later, "--classpath", Child.locationOf(Till.class))
                .succeeds()
                .err())
        .doesNotContain("not applied", "--classpath");
    Files.writeString(
        later, header.replace("d.l.c.", "dev.logcensus.cli.") + "Card 8 of Bo was declined\n");
    assertThat(Cli.run("diff", saved, later).succeeds().err()).contains("jars as --classpath");
  }

  /** Only its class file is used. */
  static final class Till {
    private static final Logger LOG = LoggerFactory.getLogger(Till.class);

    private Till() {}

    static void pay(int card, String name, String text) {
      LOG.warn("Card {} of {} was declined", card, name);
      LOG.warn("Opened drawer " + text + " for " + name);
      LOG.warn(text);
      lazily(LOG, () -> "Counted " + card + " coins");
    }

    private static void lazily(Logger log, Supplier<String> message) {
      log.warn(message.get());
    }
  }
}
