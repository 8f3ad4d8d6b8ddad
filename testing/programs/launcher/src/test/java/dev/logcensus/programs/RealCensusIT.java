package dev.logcensus.programs;

import static java.util.Comparator.comparingInt;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged agent and appender in real servers, held to the log files that those wrote. */
class RealCensusIT {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));
  private static final Path AGENT = ROOT.resolve("agent/target/logcensus-agent.jar");
  private static final Path APPENDER = ROOT.resolve("appender/target/logcensus-appender.jar");
  private static final Path CLI = ROOT.resolve("cli/target/logcensus.jar");
  private static final String BIND = "org.hibernate.orm.jdbc.bind";

  @TempDir static Path folder;

  private static Launch bootAgent;
  private static Launch bootAppender;
  private static Launch jsonAgent;
  private static Launch jsonAppenderOfRelease2;
  private static Launch kafkaAgent;
  private static Launch kafkaAppender;

  @BeforeAll
  static void runThePrograms() throws IOException {
    bootAgent = boot("boot-agent").agent(AGENT);
    bootAppender = boot("boot-appender").appender(APPENDER);
    jsonAgent = boot("json-agent").json().agent(AGENT);
    jsonAppenderOfRelease2 =
        boot("json-appender").json().appender(APPENDER).option("-Dshop.release=2");
    kafkaAgent = Program.KAFKA.in(folder.resolve("kafka-agent")).agent(AGENT);
    kafkaAppender = Program.KAFKA.in(folder.resolve("kafka-appender")).appender(APPENDER);
    List<Launch> launches = all().toList();
    for (int i = 0; i < launches.size(); i += 2) {
      try (Child one = launches.get(i).start();
          Child other = launches.get(i + 1).start()) {
        one.awaitSuccess();
        other.awaitSuccess();
      }
    }
  }

  static Stream<Launch> all() {
    return Stream.concat(boots(), kafkas());
  }

  static Stream<Launch> boots() {
    return Stream.of(bootAgent, bootAppender, jsonAgent, jsonAppenderOfRelease2);
  }

  static Stream<Launch> kafkas() {
    return Stream.of(kafkaAgent, kafkaAppender);
  }

  @ParameterizedTest
  @MethodSource("all")
  void bytesAreThoseOfTheFile(Launch launch) throws IOException {
    SavedCensus census = launch.census();
    long size = Files.size(launch.log());
    assertThat(census.health()).containsEntry("InternalErrors", "0");

    Map<Score.ReportedRow, Long> counted =
        census.rows().stream()
            .collect(toMap(SavedCensus::forScore, row -> row.get("bytes").getAsLong()));
    Map<Score.ReportedRow, Long> written = new HashMap<>();
    for (LogEntry entry : LogEntry.allIn(launch.log())) {
      counted.keySet().stream()
          .filter(entry::fits)
          .max(comparingInt(row -> row.template().length() + (hasException(row) ? 1 : 0)))
          .ifPresent(row -> written.merge(row, (long) entry.bytes(), Long::sum));
    }
    // The agent also sizes the few messages that java.util.logging gets after Boot has removed its
    // last handler, and those are in no file.
    long total = census.report().get("bytes").getAsLong();
    assertThat(total)
        .isBetween(size, size + (launch == bootAgent || launch == jsonAgent ? 200 : 0));
    List<Score.ReportedRow> large =
        counted.keySet().stream()
            .filter(row -> Math.max(counted.get(row), written.getOrDefault(row, 0L)) > size / 100)
            .toList();
    assertThat(large)
        .hasSizeGreaterThan(3)
        .allSatisfy(row -> assertThat(counted.get(row)).isEqualTo(written.get(row)));
  }

  @ParameterizedTest
  @MethodSource("boots")
  void hibernatesLinesAreReadable(Launch launch) throws IOException {
    SavedCensus census = launch.census();
    assertThat(rowsOf(census, BIND))
        .singleElement()
        .as("the bind line, with the most bytes")
        .isEqualTo(census.rows().get(0));
    assertThat(census.series())
        .anyMatch(series -> series.contains("binding parameter"))
        .noneMatch(series -> series.contains("built text"));
    assertThat(rowsOf(census, "org.hibernate.SQL"))
        .singleElement()
        .extracting(row -> row.get("variants").toString())
        .asString()
        .contains("where i1_0.id=?", "where i1_0.status=?");
    assertThat(census.series().toString()).doesNotContain("Quillon", "Okonkwo", "Ysolde");
  }

  @ParameterizedTest
  @MethodSource("kafkas")
  void consumerGroupsShareTheirRows(Launch launch) throws IOException {
    List<JsonObject> rows = launch.census().rows();
    assertThat(rows)
        .filteredOn(row -> text(row, "template").contains("Successfully joined group with"))
        .singleElement()
        .satisfies(row -> assertThat(row.get("events").getAsLong()).isGreaterThanOrEqualTo(3));
    assertThat(rows).noneMatch(row -> text(row, "template").matches(".*(billing|shipping).*"));
  }

  @Test
  void theAgentAndTheAppenderGiveTheSameIds() throws IOException {
    assertThat(eventsById(bootAgent)).containsAllEntriesOf(eventsById(bootAppender));

    // Timing decides whether some of a broker's statements are reached, but not what they are
    // named.
    Map<String, String> ids = idsOfSites(kafkaAgent);
    Map<String, String> others = idsOfSites(kafkaAppender);
    ids.keySet().retainAll(others.keySet());
    assertThat(ids).hasSizeGreaterThan(300);
    assertThat(others).containsAllEntriesOf(ids);
  }

  @Test
  void theGatePassesTheSameReleaseAndNamesANewThrowSite() throws IOException {
    String before = bootAgent.census().snapshot().toString();
    try (Child same = cli("diff", before, snapshotOf(bootAppender), "--fail-on", "new");
        Child next = cli("diff", before, snapshotOf(jsonAppenderOfRelease2), "--fail-on", "new")) {
      same.awaitSuccess();
      assertThat(next.awaitExit()).isEqualTo(1);
      assertThat(next.out()).contains("LabelController.label(LabelController.java:");
    }
  }

  @Test
  void aLogFileWithItsClassPathGivesTheAgentsRows() throws IOException {
    assertFileAgreesWithCensus(Program.BOOT, bootAgent);
    assertFileAgreesWithCensus(Program.BOOT, jsonAgent);
    assertFileAgreesWithCensus(Program.KAFKA, kafkaAgent);
  }

  private static void assertFileAgreesWithCensus(Program program, Launch launch)
      throws IOException {
    String classPath = Child.classPath(program.classPath().toArray(Path[]::new));
    List<String> fromFile;
    try (Child top =
        cli("top", launch.log().toString(), "--classpath", classPath, "--json", "-n", "10000")) {
      fromFile =
          CensusProbe.rows(JsonParser.parseString(top.awaitSuccess()).getAsJsonObject()).stream()
              .map(RealCensusIT::figures)
              .toList();
    }
    SavedCensus census = launch.census();
    List<JsonObject> different =
        census.rows().stream().filter(row -> !fromFile.contains(figures(row))).toList();
    assertThat(different.stream().mapToLong(row -> row.get("events").getAsLong()).sum())
        .as("the events of %s", different.stream().map(SavedCensus::forScore).toList())
        .isLessThan(census.report().get("events").getAsLong() / 20);
  }

  private static String figures(JsonObject row) {
    return text(row, "id") + " " + row.get("events") + " " + row.get("bytes");
  }

  private static Map<String, String> eventsById(Launch launch) throws IOException {
    return launch.census().rows().stream()
        .collect(toMap(row -> text(row, "id"), row -> row.get("events") + text(row, "template")));
  }

  /** Leaves out the sites that have several wordings. */
  private static Map<String, String> idsOfSites(Launch launch) throws IOException {
    Map<String, String> ids = new HashMap<>();
    for (JsonObject row : launch.census().rows()) {
      Score.ReportedRow scored = SavedCensus.forScore(row);
      for (String source : scored.sources()) {
        ids.merge(scored.group() + source, text(row, "id"), (one, other) -> "");
      }
    }
    ids.values().removeIf(String::isEmpty);
    return ids;
  }

  private static List<JsonObject> rowsOf(SavedCensus census, String logger) {
    return census.rows().stream().filter(row -> text(row, "logger").equals(logger)).toList();
  }

  private static boolean hasException(Score.ReportedRow row) {
    return row.group().exception() != null;
  }

  private static String text(JsonObject row, String field) {
    return row.get(field).getAsString();
  }

  private static String snapshotOf(Launch launch) throws IOException {
    return launch.census().snapshot().toString();
  }

  private static Launch boot(String name) {
    return Program.BOOT.in(folder.resolve(name)).level("INFO");
  }

  private static Child cli(String... arguments) {
    List<String> all = new ArrayList<>(List.of("-jar", CLI.toString()));
    all.addAll(List.of(arguments));
    return Child.java(Jdk.current(), all);
  }
}
