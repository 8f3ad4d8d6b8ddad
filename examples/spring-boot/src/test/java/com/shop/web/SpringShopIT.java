package com.shop.web;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import javax.management.openmbean.TabularData;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class SpringShopIT {
  private final HttpClient client = HttpClient.newHttpClient();

  @Test
  @SuppressWarnings("BanJNDI") // the address is that of our own child
  void theFatJarRanksItsRequestsByTheRulesInsideItAndHasNoEndpointUnlessExposed(
      @TempDir Path folder) throws Exception {
    List<String> arguments =
        List.of(
            "-Djava.rmi.server.hostname=127.0.0.1",
            "-Djava.io.tmpdir=" + folder,
            "-Dmanagement.endpoints.web.exposure.include=health",
            "-jar",
            "target/spring-shop.jar",
            "--server.port=0",
            "--spring.application.name=checkout");
    try (Child shop = Child.java(Jdk.current(), arguments)) {
      String origin =
          shop.awaitLine("Tomcat started on port")
              .replaceAll(".* port (\\d+).*", "http://127.0.0.1:$1");
      for (int order = 1; order <= 20; order++) {
        statusOf("POST", origin + "/orders/" + order);
      }

      VirtualMachine jvm = VirtualMachine.attach(Long.toString(shop.pid()));
      JMXServiceURL address = new JMXServiceURL(jvm.startLocalManagementAgent());
      jvm.detach();
      try (JMXConnector connector = JMXConnectorFactory.connect(address)) {
        CensusProbe census = new CensusProbe(connector.getMBeanServerConnection()).await();
        assertThat(CensusProbe.rows(census.report("all", "weight", 2)))
            .extracting(
                row -> row.get("template").getAsString(), row -> row.get("weight").getAsInt())
            .containsExactly(
                tuple("Card declined for order {}", 2000), tuple("Order {} placed", 16));
        assertThat(census.attribute("RulesError")).isEqualTo("");
        assertThat(census.attribute("InternalErrors")).isEqualTo(0L);
        assertThat(new String((byte[]) census.invoke("snapshot", "all"), ISO_8859_1))
            .as("the service's name, which a snapshot has uncompressed")
            .contains("checkout");

        for (int order = 21; order <= 1000; order++) {
          statusOf("POST", origin + "/orders/" + order);
        }
        assertThat(
                Stream.of("Counters", "Gauges")
                    .mapToInt(
                        table -> ((TabularData) census.attribute("type=Metrics", table)).size())
                    .sum())
            .as("series under load")
            .isBetween(20, 100);
      }

      assertThat(statusOf("GET", origin + "/actuator/health")).isEqualTo(200);
      assertThat(statusOf("GET", origin + "/actuator/logcensus")).isEqualTo(404);
    }
  }

  private int statusOf(String method, String address) throws Exception {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(address))
            .method(method, HttpRequest.BodyPublishers.noBody())
            .build();
    return client.send(request, HttpResponse.BodyHandlers.discarding()).statusCode();
  }
}
