package dev.logcensus.cli;

import static java.util.Objects.requireNonNull;
import static java.util.concurrent.TimeUnit.MINUTES;
import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.Gson;
import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.WebSocket;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** A connection to one tab of a browser, by the Chrome DevTools Protocol. For one thread. */
final class DevTools implements WebSocket.Listener {
  private final BlockingQueue<String> messages = new LinkedBlockingQueue<>();
  private final StringBuilder partial = new StringBuilder();
  private final List<JsonObject> events = new ArrayList<>();
  private final WebSocket socket;
  private @Nullable String session;
  private int lastId;

  DevTools(URI browser) {
    socket = HttpClient.newHttpClient().newWebSocketBuilder().buildAsync(browser, this).join();
    JsonElement tab = call("Target.createTarget", Map.of("url", "about:blank")).get("targetId");
    session =
        call("Target.attachToTarget", Map.of("targetId", tab, "flatten", true))
            .get("sessionId")
            .getAsString();
  }

  /** Returns the command's result. */
  JsonObject call(String method, Map<String, ?> parameters) {
    JsonObject command = new JsonObject();
    command.addProperty("id", ++lastId);
    command.addProperty("method", method);
    command.add("params", new Gson().toJsonTree(parameters));
    if (session != null) {
      command.addProperty("sessionId", session);
    }
    socket.sendText(command.toString(), true).join();
    JsonObject reply = next();
    while (!reply.has("id")) {
      events.add(reply);
      reply = next();
    }
    assertThat(reply.get("error")).as(method).isNull();
    return reply.getAsJsonObject("result");
  }

  /** Sends the command, and waits for an event that it causes. */
  void callAndAwait(String method, Map<String, ?> parameters, String event) {
    events.removeAll(events(event));
    call(method, parameters);
    while (events(event).isEmpty()) {
      events.add(next());
    }
  }

  /** The events of this name that have arrived so far. */
  List<JsonObject> events(String name) {
    return events.stream().filter(it -> it.get("method").getAsString().equals(name)).toList();
  }

  @Override
  public @Nullable CompletionStage<?> onText(WebSocket from, CharSequence text, boolean isLast) {
    partial.append(text);
    if (isLast) {
      messages.add(partial.toString());
      partial.setLength(0);
    }
    from.request(1);
    return null;
  }

  private JsonObject next() {
    try {
      String message = requireNonNull(messages.poll(2, MINUTES), "the browser does not answer");
      return JsonParser.parseString(message).getAsJsonObject();
    } catch (InterruptedException e) {
      throw new IllegalStateException(e);
    }
  }
}
