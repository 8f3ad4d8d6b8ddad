package dev.logcensus.cli.input;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParseException;
import com.google.gson.JsonParser;
import com.google.gson.JsonPrimitive;
import dev.logcensus.cli.console.CallTimeout;
import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.internal.exchange.Reply;
import dev.logcensus.internal.exchange.Request;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.URI;
import java.net.URISyntaxException;
import java.net.URLEncoder;
import java.net.UnknownHostException;
import java.nio.file.Path;
import java.util.List;
import javax.net.ssl.SSLException;
import org.jspecify.annotations.Nullable;

/** Reads a census through the endpoint that it has in Spring Boot's actuator. */
final class ActuatorConnection implements CensusConnection {
  /** The largest snapshot that a census makes is a small part of this. */
  private static final int LONGEST_ANSWER = 128 << 20;

  private final String url;
  private final @Nullable String authorization;
  private final CallTimeout timeout;

  ActuatorConnection(String url, @Nullable Path credentials, CallTimeout timeout) {
    // No message repeats such a URL, since these parts may hold a secret.
    if (url.contains("@")) {
      throw Credentials.onCommandLine();
    }
    if (url.contains("?") || url.contains("#")) {
      throw CommandFailure.usage(
          "give the endpoint's URL without what follows ? or #. For a window, use --window.");
    }
    this.url = url.replaceFirst("/+$", "");
    this.authorization =
        Credentials.find("HTTP", credentials, System.getenv())
            .map(Credentials::authorization)
            .orElse(null);
    this.timeout = timeout;
  }

  @Override
  public List<Reply> ask(Request request) {
    return List.of(
        switch (request.operation()) {
          // Every answer says whether the census counts, and this is the cheapest one.
          case STATE -> Reply.of("", "", get("explain/INFO", "counting"));
          case FLEET -> Reply.of();
          case SNAPSHOT -> Reply.of(get("snapshot/" + request.argument(0), "snapshot"));
          case EXPLAIN ->
              Reply.of(
                  get(
                      "explain/"
                          + request.argument(1)
                          + "?logger="
                          + URLEncoder.encode(request.argument(0), UTF_8),
                      "explain"));
          case LIMIT, UNLIMIT, LIMITS, TAIL ->
              Reply.refused(
                  "an actuator URL only gives counts. To see events or set a limit, give the JVM's pid or JMX port. A limit can also go in its rules file");
        });
  }

  private String get(String path, String field) {
    String body = timeout.await(url, () -> fetch(path), this::explain);
    try {
      if (JsonParser.parseString(body) instanceof JsonObject json
          && json.get(field) instanceof JsonPrimitive value) {
        return value.getAsString();
      }
    } catch (JsonParseException notJson) {
      // It gets the same advice as any other JSON.
    }
    throw CommandFailure.input(
        url
            + " answered, but is not the logcensus endpoint, whose URL usually ends in /actuator/logcensus.");
  }

  private String fetch(String path) throws IOException, URISyntaxException {
    HttpURLConnection http = (HttpURLConnection) new URI(url + "/" + path).toURL().openConnection();
    http.setInstanceFollowRedirects(false);
    http.setRequestProperty("Accept", "application/json");
    if (authorization != null) {
      http.setRequestProperty("Authorization", authorization);
    }
    int status = http.getResponseCode();
    if (status != HttpURLConnection.HTTP_OK) {
      throw CommandFailure.input(
          "%s answered with HTTP %d. %s".formatted(url, status, remedy(status, http)));
    }
    try (InputStream in = http.getInputStream()) {
      byte[] body = in.readNBytes(LONGEST_ANSWER);
      if (in.read() >= 0) {
        throw new IOException("its answer is longer than " + (LONGEST_ANSWER >> 20) + " MB");
      }
      return new String(body, UTF_8);
    }
  }

  private String remedy(int status, HttpURLConnection http) {
    if (status == HttpURLConnection.HTTP_UNAUTHORIZED
        || status == HttpURLConnection.HTTP_FORBIDDEN) {
      return (authorization == null ? "It asks for credentials. " : "It refused the credentials. ")
          + Credentials.ways("HTTP");
    }
    if (status / 100 == 3) {
      String location = String.valueOf(http.getHeaderField("Location")).replaceFirst("[?;].*", "");
      return "It redirects to %s, and logcensus only goes where you tell it. Give the endpoint's own URL, and its credentials if that is a login page."
          .formatted(location);
    }
    return status == HttpURLConnection.HTTP_NOT_FOUND
        ? "The URL usually ends in /actuator/logcensus. The application needs this release's logcensus-appender, and logcensus in management.endpoints.web.exposure.include."
        : "The application's log may say why.";
  }

  private CommandFailure explain(Throwable thrown) {
    if (thrown instanceof CommandFailure failure) {
      return failure;
    }
    if (thrown instanceof URISyntaxException || thrown instanceof IllegalArgumentException) {
      return CommandFailure.usage("'%s' is not a URL.".formatted(url));
    }
    String remedy =
        thrown instanceof UnknownHostException
            ? "No host has that name."
            : thrown instanceof SSLException
                ? "If the port speaks TLS, name a trust store with -Djavax.net.ssl.trustStore in LOGCENSUS_JAVA_OPTS."
                : "Check that this is the application's management port.";
    return CommandFailure.input(
        "cannot read %s: %s. %s".formatted(url, CommandFailure.reason(thrown), remedy));
  }
}
