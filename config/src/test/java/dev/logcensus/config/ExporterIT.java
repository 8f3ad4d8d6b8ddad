package dev.logcensus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import dev.logcensus.config.Scrape.Sample;
import dev.logcensus.config.apps.AwkwardApp;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ExporterIT {
  @TempDir static Path folder;
  private static Scrape whole;
  private static Scrape exporter;
  private static Scrape micrometer;

  @BeforeAll
  static void scrapeTheAwkwardApplication() throws IOException {
    int port = Ports.free();
    Path page = folder.resolve("micrometer.txt");
    try (Child app =
        Apps.start(
            jar -> true,
            Apps.exporter(port),
            AwkwardApp.class.getName(),
            page.toString(),
            "copy=2",
            "service=pay > ship",
            "copy=3,service=\"eu:shop, west\"")) {
      app.awaitLine("ready");
      whole = Scrape.of(Scrape.get(port, "/metrics"));
      assertThat(app.err()).isEmpty();
    }
    exporter =
        new Scrape(
            whole.lines().stream().filter(l -> !l.matches(".*(copy|service)=\".*")).toList());
    micrometer = Scrape.of(Files.readString(page));
  }

  @Test
  void everyAwkwardRowArrives() {
    List<Sample> rows =
        exporter.named("logcensus_statement_events_total").stream()
            .filter(row -> row.labels().get("logger").equals("awkward, \"logger\""))
            .sorted(Comparator.comparingDouble(Sample::value))
            .toList();

    assertThat(rows)
        .extracting(Sample::value, row -> row.labels().get("template"))
        .containsExactly(
            tuple(20.0, "two\\nlines\\r\\n"),
            tuple(40.0, "say \"{}\" in C:\\temp\\"),
            tuple(60.0, "half \\ud83d"),
            tuple(80.0, "half \\ud83e"),
            tuple(100.0, AwkwardApp.TEMPLATES.get(4)),
            tuple(120.0, AwkwardApp.TEMPLATES.get(5)),
            tuple(140.0, " <html><b>Größe</b> 日本 \\u2028 \\u0085 \\u001b[2J"),
            tuple(160.0, "<*>"),
            tuple(180.0, "😀".repeat(199) + "…"),
            tuple(200.0, "😀".repeat(199) + "…"));
  }

  @Test
  void totalsAreExactAndUsersAreKnownOnlyWhereEventsNamedThem() {
    assertThat(exporter.named("logcensus_events_total"))
        .extracting(s -> s.labels().get("level"), s -> s.labels().get("type"), Sample::value)
        .containsExactlyInAnyOrder(
            tuple("INFO", "other", 1100.0),
            tuple("WARN", "warn", 40.0),
            tuple("ERROR", "payments", 40.0));
    assertThat(exporter.named("logcensus_statement_recent_distinct_values"))
        .extracting(s -> s.labels().get("name"), s -> s.labels().get("exception"), Sample::value)
        .containsExactlyInAnyOrder(
            tuple("users", "java.lang.IllegalStateException", 3.0), tuple("users", null, 3.0));
  }

  @Test
  void holdsOnlyOurMetricsThatAreNotZeroAndOnlyTheCodesWords() {
    assertThat(whole.samples().stream().map(Sample::name).distinct())
        .hasSizeGreaterThan(12)
        .isSubsetOf(Stream.of(Metric.values()).map(Metric::fullName).toList());
    assertThat(whole.samples()).noneMatch(sample -> sample.value() == 0);
    assertThat(String.join("\n", whole.lines()))
        .contains("Greeted <*> as customer <*>")
        .doesNotContain("Zebedee");
  }

  @Test
  void theManualListsEveryMetric() throws IOException {
    assertThat(Files.readString(Apps.ROOT.resolve("docs/prometheus.md")))
        .contains(Stream.of(Metric.values()).map(metric -> "`" + metric.fullName() + "`").toList());
  }

  @Test
  void copyAndServiceBecomeLabels() {
    assertThat(whole.named("logcensus_distinct_statements"))
        .extracting(Sample::labels)
        .containsExactlyInAnyOrder(
            Map.of(),
            Map.of("copy", "2"),
            Map.of("service", "pay > ship", "fleet_service", "pay > ship"),
            Map.of("copy", "3", "service", "eu:shop, west", "fleet_service", "eu:shop, west"));
    assertThat(whole.samples()).hasSize(4 * exporter.samples().size());
  }

  @Test
  void micrometerGivesTheSameSeries() {
    assertThat(micrometer.steady()).containsExactlyInAnyOrderElementsOf(exporter.steady());
    assertThat(micrometer.comments()).containsExactlyInAnyOrderElementsOf(exporter.comments());
  }

  @Test
  void promtoolPassesBoth() throws IOException {
    Prometheus.assertWellFormed(whole, folder);
    Prometheus.assertWellFormed(micrometer, folder);
  }
}
