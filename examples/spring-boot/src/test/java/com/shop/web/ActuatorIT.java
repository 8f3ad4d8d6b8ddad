package com.shop.web;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The endpoint {@code /actuator/logcensus} of the fat jar. */
class ActuatorIT {
  private static final String ENDPOINT = "/actuator/logcensus";
  private static final String AGENT = "-javaagent:../../agent/target/logcensus-agent.jar";

  private final HttpClient client = HttpClient.newHttpClient();
  private String origin = "";

  @TempDir Path folder;

  @Test
  void itRanksAndShowsStatementsOnlyReadsAndKeepsVariantsInside() throws Exception {
    try (Child shop = start()) {
      useShop(shop);

      JsonObject first = CensusProbe.rows(json(ENDPOINT + "?by=weight&limit=1&window=all")).get(0);
      assertThat(first.get("template").getAsString()).isEqualTo("Card declined for order {}");
      assertThat(first.get("weight")).hasToString("1000");
      assertThat(
              json(ENDPOINT + "/" + first.get("id").getAsString().substring(0, 8))
                  .get("source")
                  .getAsString())
          .startsWith("com.shop.web.SpringShop.place(SpringShop.java:");

      JsonObject notes = rowOfNotes();
      assertThat(notes.getAsJsonArray("variants")).isEmpty();
      assertThat(json(ENDPOINT + "/" + notes.get("id").getAsString()).toString())
          .doesNotContain("doorstep");
      for (String bad : List.of("?window=2d", "?by=size", "?limit=0", "?limit=many", "/xyz")) {
        assertThat(send("GET", ENDPOINT + bad, "").statusCode()).as(bad).isEqualTo(400);
      }
      for (String method : List.of("POST", "DELETE")) {
        assertThat(send(method, ENDPOINT, "").statusCode()).as(method).isEqualTo(405);
      }
    }
  }

  @Test
  void underTheAgentItShowsTheAgentsCensusByItsRules() throws Exception {
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "builtText: export");
    try (Child shop = start(AGENT + "=rules=" + rules)) {
      useShop(shop);

      assertThat(json(ENDPOINT).get("counting").getAsBoolean()).isTrue();
      assertThat(rowOfNotes().get("variants").toString()).contains("doorstep");
    }
  }

  @Test
  void theCommandLineReadsAndSumsPodsByTheirUrls() throws Exception {
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "builtText: local");
    try (Child first = start();
        Child second = start(AGENT + "=rules=" + rules)) {
      useShop(first);
      String one = origin + ENDPOINT;
      long eventsOfOne = json(ENDPOINT + "?window=all").get("events").getAsLong();
      useShop(second);
      String two = origin + ENDPOINT + "/";
      long eventsOfTwo = json(ENDPOINT + "?window=all").get("events").getAsLong();

      // The first one is named twice, and must count once.
      String ranking = logcensus("top", one, two, "" + first.pid(), "--window=all", "--json");
      JsonObject sum = JsonParser.parseString(ranking).getAsJsonObject();
      assertThat(sum.get("events").getAsLong()).isEqualTo(eventsOfOne + eventsOfTwo);
      JsonObject declined = CensusProbe.rows(sum).get(0);
      assertThat(declined.get("template").getAsString()).isEqualTo("Card declined for order {}");
      String id = declined.get("id").getAsString();
      assertThat(logcensus("show", one, two, id)).contains("SpringShop.place(");
      assertThat(logcensus("explain", one, "com.shop.a+b&c", "warn")).contains("com.shop.a+b&c");

      String notes = rowOfNotes().get("id").getAsString();
      assertThat(logcensus("show", "" + second.pid(), notes)).contains("doorstep");
      assertThat(logcensus("show", two, notes)).doesNotContain("doorstep");
      try (Child limit = command("limit", one, id, "--rate", "1/s")) {
        assertThat(limit.awaitExit()).isEqualTo(3);
        assertThat(limit.err()).contains("only gives counts");
      }
    }
  }

  private static String logcensus(String... arguments) {
    try (Child run = command(arguments)) {
      return run.awaitSuccess();
    }
  }

  private static Child command(String... arguments) {
    return Child.java(
        Jdk.current(),
        Stream.concat(Stream.of("-jar", "../../cli/target/logcensus.jar"), Stream.of(arguments))
            .toList());
  }

  private Child start(String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.add("-Djava.io.tmpdir=" + folder);
    arguments.addAll(List.of("-jar", "target/spring-shop.jar", "--server.port=0"));
    return Child.java(Jdk.current(), arguments);
  }

  /** Places ten orders, each with a note. */
  private void useShop(Child shop) throws Exception {
    origin =
        shop.awaitLine("Tomcat started on port")
            .replaceAll(".* port (\\d+).*", "http://127.0.0.1:$1");
    for (int order = 1; order <= 10; order++) {
      send("POST", "/orders/" + order, "");
      send("POST", "/notes", "Leave it on the doorstep");
    }
  }

  private JsonObject rowOfNotes() throws Exception {
    List<JsonObject> rows =
        CensusProbe.rows(json(ENDPOINT + "?limit=100")).stream()
            .filter(row -> row.get("logger").getAsString().equals("com.shop.web.SpringShop"))
            .filter(
                row ->
                    row.get("origin").getAsString().equals("text")
                        && row.get("events").getAsInt() >= 10)
            .toList();
    assertThat(rows).hasSize(1);
    return rows.get(0);
  }

  private JsonObject json(String path) throws Exception {
    HttpResponse<String> response = send("GET", path, "");
    assertThat(response.statusCode()).as(response.body()).isEqualTo(200);
    return JsonParser.parseString(response.body()).getAsJsonObject();
  }

  private HttpResponse<String> send(String method, String path, String body) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(origin + path))
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    return client.send(request, HttpResponse.BodyHandlers.ofString());
  }
}
