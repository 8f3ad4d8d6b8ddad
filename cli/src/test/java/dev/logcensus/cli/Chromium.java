package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.gson.JsonElement;
import com.google.gson.JsonObject;
import dev.logcensus.testkit.Child;
import java.io.File;
import java.net.URI;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * A headless browser, driven by real touches and keys. Without it a test is skipped, or fails if
 * CI=true.
 */
final class Chromium implements AutoCloseable {
  private final Child process;
  private final DevTools tab;

  Chromium(Path folder) {
    List<String> command =
        new ArrayList<>(
            List.of(
                executable(),
                "--headless",
                "--disable-gpu",
                "--disable-quic",
                "--no-first-run",
                "--disable-background-networking",
                "--disable-component-update",
                "--disable-sync",
                "--host-resolver-rules=MAP * ~NOTFOUND",
                "--allow-file-access-from-files",
                "--remote-debugging-port=0",
                "--user-data-dir=" + folder.resolve("profile"),
                "about:blank"));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command).redirectErrorStream(true);
    // The browser is killed in the end, and must leave nothing outside the test's folder.
    builder.environment().put("TMPDIR", folder.toString());
    process = Child.start(builder);
    String listening = process.awaitLine("DevTools listening on ");
    tab = new DevTools(URI.create(listening.substring(listening.indexOf("ws://")).strip()));
    tab.call("Emulation.setFocusEmulationEnabled", Map.of("enabled", true));
    List.of("Page", "Runtime", "Log").forEach(domain -> tab.call(domain + ".enable", Map.of()));
  }

  /** Loads the address afresh. A window under 600 pixels wide is a phone's, with touch. */
  void open(String address, int width, String timeZone) {
    boolean isPhone = width < 600;
    tab.callAndAwait("Page.navigate", Map.of("url", "about:blank"), "Page.loadEventFired");
    tab.call(
        "Emulation.setDeviceMetricsOverride",
        Map.of("width", width, "height", 900, "deviceScaleFactor", 1, "mobile", isPhone));
    tab.call("Emulation.setTouchEmulationEnabled", Map.of("enabled", isPhone));
    tab.call("Emulation.setTimezoneOverride", Map.of("timezoneId", timeZone));
    tab.callAndAwait("Page.navigate", Map.of("url", address), "Page.loadEventFired");
  }

  void reload() {
    tab.callAndAwait("Page.reload", Map.of(), "Page.loadEventFired");
  }

  void back() {
    evaluate(
        "new Promise(done => { addEventListener('popstate', () => done(0)); history.back(); })");
  }

  /** The value of a script. Fails if the page has had an error, or its policy blocked anything. */
  JsonElement evaluate(String script) {
    JsonObject reply =
        tab.call(
            "Runtime.evaluate",
            Map.of("expression", script, "returnByValue", true, "awaitPromise", true));
    assertThat(reply.get("exceptionDetails")).as(script).isNull();
    assertThat(tab.events("Runtime.exceptionThrown")).isEmpty();
    assertThat(tab.events("Log.entryAdded")).isEmpty();
    return reply.getAsJsonObject("result").get("value");
  }

  /** The texts of those matching elements that a reader can see. */
  List<String> texts(String selector) {
    String script =
        "[...document.querySelectorAll('%s')].filter(it => it.checkVisibility()).map(it => it.textContent)";
    return evaluate(script.formatted(selector)).getAsJsonArray().asList().stream()
        .map(JsonElement::getAsString)
        .toList();
  }

  void click(String selector) {
    Map<String, Object> event = new HashMap<>(pointAt(selector, 0.5));
    event.putAll(Map.of("button", "left", "clickCount", 1));
    for (String type : List.of("mousePressed", "mouseReleased")) {
      event.put("type", type);
      tab.call("Input.dispatchMouseEvent", event);
    }
  }

  /** Taps the element at this share of its width. */
  void tap(String selector, double across) {
    List<?> finger = List.of(pointAt(selector, across));
    // The browser makes the click some time after it has answered for the touch.
    evaluate("window.tapped = new Promise(done => addEventListener('click', done, true)), 0");
    tab.call("Input.dispatchTouchEvent", Map.of("type", "touchStart", "touchPoints", finger));
    tab.call("Input.dispatchTouchEvent", Map.of("type", "touchEnd", "touchPoints", List.of()));
    evaluate("tapped.then(() => new Promise(done => requestAnimationFrame(() => done(0))))");
  }

  void pressEnterOn(String selector) {
    evaluate("document.querySelector('%s').focus(), 0".formatted(selector));
    tab.call("Input.dispatchKeyEvent", Map.of("type", "keyDown", "key", "Enter", "text", "\r"));
  }

  void type(String text) {
    text.chars()
        .forEach(it -> tab.call("Input.insertText", Map.of("text", Character.toString(it))));
  }

  @Override
  public void close() {
    process.close();
  }

  private Map<String, JsonElement> pointAt(String selector, double across) {
    String script =
        """
        new Promise(done => {
          const target = document.querySelector('%s');
          target.scrollIntoView({ block: "center" });
          const box = target.getClientRects()[0];
          requestAnimationFrame(() => done({ x: box.x + %s * box.width, y: box.y + box.height / 2 }));
        })
        """;
    return evaluate(script.formatted(selector, across)).getAsJsonObject().asMap();
  }

  private static String executable() {
    return Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
        .map(folder -> Path.of(folder, "chromium"))
        .filter(Files::isExecutable)
        .map(Path::toString)
        .findFirst()
        .orElseGet(
            () -> {
              String why = "chromium is not on the PATH, so the report's page is not tested";
              assertThat(System.getenv("CI")).as(why).isNotEqualTo("true");
              System.out.println("Skipped: " + why);
              return abort(why);
            });
  }
}
