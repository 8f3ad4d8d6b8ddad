package dev.logcensus.programs;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * One event in a program's log file, read with none of the product's code.
 *
 * @param logger as the layout wrote it, which may be abbreviated
 * @param text the message, followed by its stack trace
 */
record LogEntry(String level, String logger, String text, int bytes) {
  private static final Pattern START =
      Pattern.compile("(?m)^(?=\\[?\\d{4}-\\d\\d-\\d\\d[ T]|\\{\"@)");
  private static final Pattern BOOT =
      Pattern.compile("(?s)\\S+ +(?<level>\\w+) \\d+ --- \\[.*?] (?<logger>\\S+) *: (?<text>.*)");
  private static final Pattern KAFKA =
      Pattern.compile("(?s)\\[.*?] (?<level>\\w+) (?<text>.*) \\((?<logger>[\\w.$]+)\\)\n.*");

  static List<LogEntry> allIn(Path log) throws IOException {
    List<LogEntry> entries = new ArrayList<>();
    for (String entry : START.split(Files.readString(log), -1)) {
      entries.add(entry.startsWith("{") ? ofJson(entry) : ofText(entry));
    }
    return entries;
  }

  /** Whether the row's statement could have written this. */
  boolean fits(Score.ReportedRow row) {
    String exception = row.group().exception();
    return level.equals(row.group().level())
        && row.group().logger().endsWith(logger.substring(logger.lastIndexOf('.') + 1))
        && (exception == null || text.contains(exception))
        && row.fits(text);
  }

  private static LogEntry ofJson(String entry) {
    JsonObject json = JsonParser.parseString(entry).getAsJsonObject();
    JsonObject log = json.getAsJsonObject("log");
    return new LogEntry(
        log.get("level").getAsString(),
        log.get("logger").getAsString(),
        json.get("message").getAsString() + "\n" + json.get("error"),
        entry.getBytes(UTF_8).length);
  }

  private static LogEntry ofText(String entry) {
    Matcher fields = (entry.startsWith("[") ? KAFKA : BOOT).matcher(entry);
    if (!fields.matches()) {
      throw new AssertionError("Not a log entry: " + entry);
    }
    return new LogEntry(
        fields.group("level"),
        fields.group("logger"),
        fields.group("text"),
        entry.getBytes(UTF_8).length);
  }
}
