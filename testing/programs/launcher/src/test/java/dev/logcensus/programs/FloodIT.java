package dev.logcensus.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.programs.common.Incident;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.BufferedReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Ends the floods of real programs that have nothing installed, with the command line alone. */
class FloodIT {
  private static final Path CLI =
      Path.of(System.getProperty("project.root"), "cli/target/logcensus.jar");

  @TempDir Path folder;

  @Test
  void aKafkaClientWithAWrongAddress() throws IOException {
    check(
        Program.KAFKA.in(folder),
        "could not be established",
        "could not be established",
        "disconnected");
  }

  @Test
  void aBootApplicationWithAFailingPool() throws IOException {
    // At full speed this flood would take a core. A label must fail during the limit at any speed.
    check(
        Program.BOOT
            .in(folder)
            .option("-Dshop.release=2")
            .option("-Dshop.pauseMillis=40")
            .option("-Dshop.invoicesForALabel=4"),
        "SQLException",
        "Could not open JPA EntityManager",
        "NullPointerException");
  }

  /** The three texts find the flood's row, its entries in the log, and those of a neighbour. */
  private static void check(Launch launch, String row, String flood, String neighbour)
      throws IOException {
    try (Child program = launch.level("INFO").startIncident()) {
      awaitInLog(launch.log(), flood);
      String pid = Long.toString(program.pid());
      String id = rowOf(pid, row).get("id").getAsString();
      assertThat(cli("tail", pid, id, "-n", "1")).contains(flood);
      assertThat(cli("limit", pid, id, "--rate", "1/s", "--for", "3s"))
          .contains("is limited to 1/s for 3s");
      awaitInLog(launch.log(), "its time is up");
      assertThat(cli("limit", pid)).isEqualTo("No limit is set.\n");
      long logged = Launch.loggedAt(program, Incident.STOP);

      List<LogEntry> log = LogEntry.allIn(launch.log());
      List<LogEntry> notices = having(log, "logcensus limit: statement " + id);
      assertThat(notices).hasSize(2);
      List<LogEntry> limited =
          log.subList(log.indexOf(notices.get(0)), log.indexOf(notices.get(1)));
      assertThat(having(limited, neighbour))
          .anyMatch(entry -> entry.logger().equals(notices.get(0).logger()));
      assertThat(having(log.subList(log.indexOf(notices.get(1)), log.size()), flood)).isNotEmpty();

      long suppressed = rowOf(pid, row).get("suppressed").getAsLong();
      assertThat(suppressed).isPositive();
      assertThat(notices.get(1).text()).contains("It had " + suppressed + " event");
      assertThat(having(log, flood).size() + suppressed).isEqualTo(logged);
    }
  }

  /** Reads each line once, since the log grows all the time. */
  private static void awaitInLog(Path log, String words) throws IOException {
    try (BufferedReader lines = Files.newBufferedReader(log)) {
      await()
          .atMost(Duration.ofMinutes(1))
          .until(() -> lines.lines().anyMatch(line -> line.contains(words)));
    }
  }

  private static List<LogEntry> having(List<LogEntry> entries, String words) {
    return entries.stream().filter(entry -> entry.text().contains(words)).toList();
  }

  /** The first call attaches the agent. */
  private static JsonObject rowOf(String pid, String words) {
    String report = cli("top", pid, "--json", "--window", "all");
    return CensusProbe.rows(JsonParser.parseString(report).getAsJsonObject()).stream()
        .filter(row -> (row.get("template") + " " + row.get("exception")).contains(words))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no row has " + words + ": " + report));
  }

  private static String cli(String... words) {
    List<String> arguments = new ArrayList<>(List.of("-jar", CLI.toString()));
    arguments.addAll(List.of(words));
    try (Child cli = Child.java(Jdk.current(), arguments)) {
      return cli.awaitSuccess();
    }
  }
}
