package dev.logcensus.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.abort;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.testkit.Child;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A headless browser. Without it a test is skipped, or fails if CI=true. */
final class Chromium {
  private static final Pattern RESULT = Pattern.compile("<output>([^<]+)</output>");

  private Chromium() {}

  /** Opens {@code reader.html} beside the pages in this folder, and returns what it saw. */
  static JsonObject read(Path folder) throws IOException {
    Path reader = folder.resolve("reader.html");
    try (InputStream in = Chromium.class.getResourceAsStream("reader.html")) {
      Files.copy(in, reader);
    }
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
                "--enable-logging=stderr",
                "--user-data-dir=" + folder.resolve("profile"),
                "--dump-dom",
                reader.toUri().toString()));
    if (System.getProperty("user.name").equals("root")) {
      command.add(1, "--no-sandbox");
    }
    ProcessBuilder builder = new ProcessBuilder(command);
    builder.environment().put("TZ", "UTC");
    try (Child browser = Child.start(builder)) {
      Matcher result = RESULT.matcher(browser.awaitSuccess());
      // A script's error, or anything that the page's policy had to block, is logged there.
      assertThat(browser.err().lines()).noneMatch(line -> line.contains(":CONSOLE"));
      assertThat(result.find()).as(browser.err()).isTrue();
      return JsonParser.parseString(URLDecoder.decode(result.group(1), UTF_8)).getAsJsonObject();
    }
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
