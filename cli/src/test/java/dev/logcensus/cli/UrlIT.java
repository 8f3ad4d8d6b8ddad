package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.sun.net.httpserver.HttpServer;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * How the command treats servers that are not a healthy endpoint. The example shop is a real one.
 */
class UrlIT {
  private static final Map<String, String> OPS =
      Map.of("LOGCENSUS_HTTP_USER", "ops", "LOGCENSUS_HTTP_PASSWORD", "hunter2");

  private final List<String> received = new CopyOnWriteArrayList<>();
  private HttpServer server;
  private String origin;

  /** The first part of a path is the status to answer with. */
  @BeforeEach
  void start() throws IOException {
    server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 0);
    origin = "http://127.0.0.1:" + server.getAddress().getPort();
    server.createContext(
        "/",
        exchange -> {
          String status = exchange.getRequestURI().getPath().substring(1, 4);
          received.add(status + " " + exchange.getRequestHeaders().getFirst("Authorization"));
          exchange.getResponseHeaders().add("Location", origin + "/200?session=hunter2");
          exchange.sendResponseHeaders(Integer.parseInt(status), 0);
          exchange.getResponseBody().write("<html>Welcome</html>".getBytes(UTF_8));
          exchange.close();
        });
    server.start();
  }

  @AfterEach
  void stop() {
    server.stop(0);
  }

  @Test
  void credentialsGoOnlyToTheUrlThatWasNamed(@TempDir Path folder) throws IOException {
    Cli redirected = Cli.run(OPS, "top", origin + "/302");
    redirected.fails(3, "redirects to " + origin + "/200,");
    assertThat(redirected.err()).doesNotContain("hunter2");

    Map<String, String> forJmx =
        Map.of("LOGCENSUS_JMX_USER", "ops", "LOGCENSUS_JMX_PASSWORD", "hunter2");
    Cli.run(forJmx, "top", origin + "/401").fails(3, "asks for credentials", "LOGCENSUS_HTTP_USER");

    Path token = Files.writeString(folder.resolve("token"), "\ufeffBearer abc.def\r\n");
    Cli.run("top", origin + "/403", "--credentials", token).fails(3, "refused the credentials");

    assertThat(received)
        .containsExactly("302 Basic b3BzOmh1bnRlcjI=", "401 null", "403 Bearer abc.def");
  }

  @Test
  void aSecretInTheUrlIsNeitherSentNorRepeated() {
    for (String url :
        List.of(origin.replace("//", "//ops:hunter2@") + "/200", origin + "/200?token=hunter2")) {
      for (Cli run : List.of(Cli.run("top", url), Cli.run("limit", url))) {
        run.fails(2, "logcensus: ");
        assertThat(run.err()).doesNotContain("hunter2");
      }
    }
    assertThat(received).isEmpty();
  }

  @Test
  void eachFailureNamesItsCause() throws IOException {
    Cli.run("top", origin + "/404")
        .fails(3, "HTTP 404", "management.endpoints.web.exposure.include");
    Cli.run("top", origin + "/200").fails(3, "is not the logcensus endpoint");
    Cli.run("top", "http://127.0.0.1:" + Ports.free() + "/actuator/logcensus")
        .fails(3, "Connection refused", "management port");
  }
}
