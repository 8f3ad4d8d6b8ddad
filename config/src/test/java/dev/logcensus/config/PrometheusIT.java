package dev.logcensus.config;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonArray;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.config.apps.ShopApp;
import dev.logcensus.internal.metrics.Metric;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class PrometheusIT {
  private static final Path ALERTS = Apps.CONFIG.resolve("alerts.yaml");

  @TempDir Path folder;

  @Test
  void theAlertsPassTheirTests() {
    String tests = Apps.CONFIG.resolve("alerts-test.yaml").toString();
    Prometheus.assertSucceeds(Prometheus.command("promtool", "test", "rules", tests));
  }

  @Test
  void theAlertsReadOnlyMetricsThatExist() throws IOException {
    assertThat(metricsOfAlerts())
        .isNotEmpty()
        .isSubsetOf(Stream.of(Metric.values()).map(Metric::fullName).toList());
  }

  @Test
  void everyQueryFindsDataOfAShopWithoutMicrometer() throws IOException {
    int exporter = Ports.free();
    int port = Ports.free();
    try (Child prometheus = startPrometheus(port, exporter);
        Child shop =
            Apps.start(
                jar -> jar.matches("(logback|slf4j)-.*"),
                Apps.exporter(exporter),
                ShopApp.class.getName())) {
      shop.awaitLine("ready");
      List<String> queries = dashboardQueries();
      assertThat(queries).hasSizeGreaterThan(15);
      await()
          .atMost(Duration.ofSeconds(90))
          .pollInterval(Duration.ofMillis(500))
          .ignoreExceptionsInstanceOf(IOException.class)
          .untilAsserted(
              () -> {
                for (String query : queries) {
                  assertThat(ask(port, query)).as("%s%n%s", query, prometheus.err()).isNotEmpty();
                }
              });

      assertThat(ask(port, "resets(logcensus_statement_events_total[5m]) > 0")).isEmpty();
      assertThat(ask(port, "logcensus_internal_errors_total > 0")).isEmpty();
      assertThat(shop.err()).isEmpty();
    }
  }

  private Child startPrometheus(int port, int target) throws IOException {
    Path config =
        Files.writeString(
            folder.resolve("prometheus.yaml"),
            """
            global: { scrape_interval: 1s }
            rule_files: ['%s']
            scrape_configs: [{ job_name: shop, static_configs: [{ targets: ['127.0.0.1:%d'] }] }]
            """
                .formatted(ALERTS, target));
    return Child.start(
        Prometheus.command(
            "prometheus",
            "--config.file=" + config,
            "--storage.tsdb.path=" + folder.resolve("data"),
            "--web.listen-address=127.0.0.1:" + port));
  }

  /** As Grafana sends them when every variable is set to All. */
  private static List<String> dashboardQueries() throws IOException {
    JsonObject dashboard = json(Files.readString(Apps.CONFIG.resolve("grafana-dashboard.json")));
    String variables =
        objects(dashboard.getAsJsonObject("templating").get("list"))
            .map(variable -> variable.get("name").getAsString())
            .collect(joining("|", "\\$(", ")"));
    return objects(dashboard.get("panels"))
        .flatMap(panel -> objects(panel.get("targets")))
        .map(target -> target.get("expr").getAsString())
        // Nothing counts as new in a JVM's first ten minutes.
        .filter(query -> !query.contains("logcensus_statement_new"))
        .map(query -> query.replace("$__rate_interval", "1m").replaceAll(variables, ".*"))
        .toList();
  }

  private static List<String> metricsOfAlerts() throws IOException {
    Pattern metric = Pattern.compile("(?<!:)logcensus_\\w+");
    return metric.matcher(Files.readString(ALERTS)).results().map(MatchResult::group).toList();
  }

  private static JsonArray ask(int port, String query) throws IOException {
    return json(Scrape.get(port, "/api/v1/query?query=" + URLEncoder.encode(query, UTF_8)))
        .getAsJsonObject("data")
        .getAsJsonArray("result");
  }

  private static Stream<JsonObject> objects(JsonElement array) {
    return array.getAsJsonArray().asList().stream().map(JsonElement::getAsJsonObject);
  }

  private static JsonObject json(String text) {
    return JsonParser.parseString(text).getAsJsonObject();
  }
}
