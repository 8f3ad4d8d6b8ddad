package dev.logcensus.fleet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.logcensus.fleet.demo.Broker;
import dev.logcensus.fleet.demo.LocalStorm;
import dev.logcensus.fleet.demo.PaperExperiment;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.kafka.Topics;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.ship.ResultSaver;
import dev.logcensus.fleet.storm.FleetTopology;
import dev.logcensus.internal.snapshot.MergeResult;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;
import org.apache.storm.Config;
import org.apache.storm.LocalCluster;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The topology on Storm's local cluster, with a real broker, database and packaged commands. */
class FleetIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  @TempDir static Path folder;
  private static Broker broker;
  private static LocalCluster storm;

  private final CensusProbe census = new CensusProbe(ManagementFactory.getPlatformMBeanServer());
  private Path settingsFile;
  private Settings settings;

  @BeforeAll
  static void startServers() throws Exception {
    broker = new Broker(folder.resolve("kafka"));
    storm = LocalStorm.start(folder.resolve("zookeeper"));
  }

  @AfterAll
  static void stopServers() throws Exception {
    storm.close();
    broker.close();
  }

  @AfterEach
  void endTopology() throws Exception {
    if (settings != null) {
      kill();
    }
  }

  @Test
  void weightsFromMariaDbRankThePapersEventsAndOutliveTheDatabase() throws Exception {
    if (System.getenv("CI") == null && !Files.exists(MariaDb.SERVER)) {
      System.err.println("SKIPPED: the fleet's database test needs Debian's mariadb-server.");
      assumeTrue(false, "MariaDB is not installed");
    }
    try (MariaDb database = new MariaDb(folder.resolve("mariadb"))) {
      String schema = Files.readString(ROOT.resolve("config/fleet-weights.sql"));
      await()
          .atMost(Duration.ofMinutes(1))
          .ignoreExceptions()
          .untilAsserted(() -> database.execute(schema));
      database.execute(
          "INSERT INTO log_type_weight VALUES ('message', 6), ('dmesg', 1), ('nginx', 3)");
      Path password = Files.writeString(folder.resolve("password"), MariaDb.PASSWORD + "\n");
      configure(
          "name=paper",
          "checkpoint.seconds=1",
          "weights.seconds=1",
          "weights.url=" + database.url(),
          "weights.user=fleet",
          "weights.password=${file:" + password + "}");
      submit();
      PaperExperiment.send(settings, PaperExperiment.records());
      awaitEvents(10_000);
      assertThat(ranking("events")).isEqualTo("B4600 D2700 A1300 C600 E500 F300");
      assertThat(ranking("weight")).isEqualTo("D8100 A7800 B4600 E3000 C1800 F900");
      if (Files.exists(Path.of("/proc/net"))) {
        assertThat(Listeners.addresses(ProcessHandle.current()))
            .as("broker, controller, ZooKeeper and MariaDB")
            .hasSize(4)
            .isSubsetOf(Listeners.LOOPBACK);
      }

      database.execute("UPDATE log_type_weight SET weight = 10 WHERE name = 'dmesg'");
      eventually(
          () -> assertThat(census.attribute("type=LogType,name=dmesg", "Weight")).isEqualTo(10L));
      PaperExperiment.send(settings, PaperExperiment.records());
      awaitEvents(20_000);
      assertThat(ranking("weight")).isEqualTo("B50600 D16200 A15600 E6000 C3600 F1800");

      database.execute(
          "SET STATEMENT check_constraint_checks = 0 FOR UPDATE log_type_weight SET weight = 0 WHERE name = 'nginx'");
      eventually(() -> assertThat(rulesError()).contains("'nginx'", "found 0"));
      database.stop();
      eventually(
          () -> assertThat(rulesError()).contains("connect").doesNotContain(MariaDb.PASSWORD));
      eventually(() -> assertThat(saved().events()).isEqualTo(20_000));
      kill();
      submit();
      PaperExperiment.send(settings, PaperExperiment.records());
      awaitEvents(30_000);
      assertThat(ranking("weight")).isEqualTo("B96600 D24300 A23400 E9000 C5400 F2700");
    }
  }

  @Test
  void killsRepeatsAndABrokerRestartKeepTotalsExact() throws Exception {
    Path rules =
        Files.writeString(
            folder.resolve("rules.yaml"),
            PaperExperiment.RULES + "  - { name: warn, logger: x, weight: 2 }\n");
    Path files = Files.createDirectory(folder.resolve("snapshots"));
    configure("name=faults", "rules=" + rules, "checkpoint.seconds=1");
    submit();
    PaperExperiment.send(settings, PaperExperiment.records());
    PaperExperiment.send(settings, List.of(Samples.json("{'message': cut")));
    writeFile(files, 0);
    try (Child shipper = fleet("ship", files)) {
      eventually(() -> assertThat(saved().events()).as(shipper.err()).isEqualTo(10_010));
    }

    // Killed with events that were counted and acked, and are in no checkpoint.
    kill();
    configure("name=faults", "rules=" + rules, "checkpoint.seconds=3600");
    submit();
    PaperExperiment.send(settings, PaperExperiment.records());
    awaitEvents(20_010);
    PaperExperiment.send(settings, PaperExperiment.records());
    kill();
    assertThat(saved().events()).isEqualTo(10_010);

    // The readers start from the very beginning, and so deliver every record again.
    try (KafkaConsumer<byte[], byte[]> group = Clients.consumer(settings, Map.of())) {
      for (PartitionInfo info : group.partitionsFor(settings.eventsTopic())) {
        group.commitSync(
            Map.of(new TopicPartition(info.topic(), info.partition()), new OffsetAndMetadata(0)));
      }
    }
    configure("name=faults", "rules=" + rules, "checkpoint.seconds=1");
    submit();
    awaitEvents(30_010);

    // A shipper that has lost its progress sends the first file again, through an outage.
    PaperExperiment.send(settings, PaperExperiment.records());
    broker.close();
    writeFile(files, 1);
    try (Child shipper = fleet("ship", files, "--state", folder.resolve("fresh"))) {
      eventually(() -> assertThat(shipper.err()).contains("will keep trying"));
      broker.start();
      PaperExperiment.send(settings, PaperExperiment.records());
      awaitEvents(50_020);
    }

    assertThat(ranking("weight")).isEqualTo("D40500 A39000 B23000 E15000 C9000 F4500 C40");
    assertThat(census.report("1h", "events", 1).get("events").getAsLong()).isEqualTo(50_020);
    assertThat((Long) census.attribute("type=Fleet", "DuplicateSnapshots")).isPositive();
    eventually(
        () ->
            assertThat(saved())
                .extracting(Figures::events, Figures::weight)
                .containsExactly(50_020L, 131_040L));
    try (Child save = fleet("save", folder.resolve("by-command"))) {
      assertThat(save.awaitSuccess()).startsWith("Files saved: ");
      assertThat(save.err()).isEmpty();
    }
    assertThat(sumOf(folder.resolve("by-command/web")).events()).isEqualTo(18_000);
    List<String> letters = new ArrayList<>();
    Topics.read(
        settings,
        settings.deadLettersTopic(),
        0,
        letter ->
            letters.add(
                new String(letter.value(), UTF_8)
                    + " "
                    + new String(letter.headers().lastHeader("cause").value(), UTF_8)));
    assertThat(letters).singleElement().asString().startsWith("{\"message\": cut invalid JSON");
  }

  private void configure(String... lines) throws IOException {
    settingsFile =
        Files.writeString(
            folder.resolve("fleet.properties"),
            "kafka.bootstrap.servers=" + broker.address() + "\n" + String.join("\n", lines));
    settings = Settings.read(settingsFile);
  }

  private void submit() throws Exception {
    Config config = FleetTopology.config(settings);
    config.put(Config.TOPOLOGY_TESTING_ALWAYS_TRY_SERIALIZE, true);
    // A worker that starts before its peer does not wait long to be told of it.
    config.put(Config.TASK_REFRESH_POLL_SECS, 1);
    storm.submitTopology(settings.name(), config, FleetTopology.of(settings));
    eventually(() -> assertThat(census.names("type=Fleet")).isNotEmpty());
  }

  private void kill() throws Exception {
    storm.killTopologyWithOpts(settings.name(), LocalCluster.KILL_NOW);
    eventually(() -> assertThat(census.names("*")).isEmpty());
    eventually(() -> assertThat(storm.getTopologySummaries()).isEmpty());
  }

  private Child fleet(String command, Object... arguments) {
    List<String> words =
        new ArrayList<>(
            List.of(ROOT.resolve("bin/fleet").toString(), command, settingsFile.toString()));
    Stream.of(arguments).forEach(argument -> words.add(argument.toString()));
    return Child.start(new ProcessBuilder(words));
  }

  private void awaitEvents(long events) {
    eventually(() -> assertThat((Long) census.attribute("Events")).isGreaterThanOrEqualTo(events));
    assertThat(census.attribute("Events")).isEqualTo(events);
  }

  private String rulesError() {
    return (String) census.attribute("RulesError");
  }

  /** Each row as the first letter of its template, and its figure. */
  private String ranking(String by) {
    return CensusProbe.rows(census.report("all", by, 10)).stream()
        .map(row -> row.get("template").getAsString().substring(0, 1) + row.get(by))
        .collect(Collectors.joining(" "));
  }

  private Figures saved() throws IOException {
    Path saved = folder.resolve("saved-" + settings.name());
    ResultSaver.save(settings, saved);
    assertThat(saved).isNotEmptyDirectory();
    return sumOf(saved);
  }

  private static Figures sumOf(Path saved) throws IOException {
    MergeResult merged = SnapshotFiles.merge(List.of(saved), TimeRange.ALL);
    assertThat(merged.selection().duplicates()).isEmpty();
    return merged.snapshot().summary().totals().sum();
  }

  private static void writeFile(Path files, int piece) throws IOException {
    SnapshotFile.write(
        files.resolve(piece + ".lcs"),
        Samples.file(1, piece, piece + 1, System.currentTimeMillis()));
  }

  private static void eventually(ThrowingRunnable assertion) {
    await()
        .atMost(Duration.ofSeconds(90))
        .pollInterval(Duration.ofMillis(200))
        .pollInSameThread()
        .dontCatchUncaughtExceptions()
        .untilAsserted(assertion);
  }
}
