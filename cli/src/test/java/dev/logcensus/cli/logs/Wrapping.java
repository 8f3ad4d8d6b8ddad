package dev.logcensus.cli.logs;

import com.google.gson.JsonPrimitive;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;

/** Puts the lines of an application into an envelope, as the tool of that name would. */
enum Wrapping {
  KUBECTL("[pod/%2$s/app] %3$s"),
  COMPOSE("%2$s  | %3$s"),
  STERN("%2$s app %3$s"),
  GREP("%2$s.log:%3$s"),
  SYSLOG("%4$s %2$s java[7]: %3$s"),
  RFC_5424("<14>1 %1$s %2$s java 7 - - %3$s"),
  AWS_TAIL("%1$s ecs/%2$s %3$s"),
  JOURNAL(
      "{\"__REALTIME_TIMESTAMP\":\"%6$d000\",\"PRIORITY\":\"6\",\"_HOSTNAME\":\"%2$s\",\"SYSLOG_IDENTIFIER\":\"java\",\"MESSAGE\":%5$s}"),
  FLUENT_BIT(
      "{\"time\":\"%1$s\",\"stream\":\"stdout\",\"_p\":\"F\",\"log\":%5$s,\"kubernetes\":{\"pod_name\":\"%2$s\"}}"),
  LOKI("{\"labels\":{\"pod\":\"%2$s\"},\"line\":%5$s,\"timestamp\":\"%1$s\"}"),
  CSV("%1$s,%2$s,\"%7$s\""),
  CSV_NEWEST_FIRST("%1$s,%2$s,\"%7$s\""),
  JSON_DOCUMENT(" {\"logStreamName\": \"%2$s\",\n  \"timestamp\": %6$d, \"message\": %5$s}"),
  /** These two have one stream, and split long lines. */
  CRI(""),
  DOCKER("");

  private static final int LONGEST_PIECE = 16_384;
  private static final DateTimeFormatter NANOS =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSS'000001Z'", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter MILLIS =
      DateTimeFormatter.ofPattern("yyyy-MM-dd'T'HH:mm:ss.SSSxxx", Locale.ROOT)
          .withZone(ZoneOffset.UTC);
  private static final DateTimeFormatter BSD =
      DateTimeFormatter.ofPattern("MMM ppd HH:mm:ss", Locale.US).withZone(ZoneId.systemDefault());

  record Line(Instant time, String pod, String text) {}

  private final String form;

  Wrapping(String form) {
    this.form = form;
  }

  boolean hasPods() {
    return !form.isEmpty();
  }

  String file(List<Line> lines) {
    List<String> wrapped = new ArrayList<>(lines.stream().map(this::wrap).toList());
    if (this == CSV_NEWEST_FIRST) {
      Collections.reverse(wrapped);
    }
    return switch (this) {
      case CSV, CSV_NEWEST_FIRST ->
          "@timestamp,@logStream,@message\n" + String.join("\n", wrapped) + "\n";
      case JSON_DOCUMENT -> "{\"events\": [\n" + String.join(",\n", wrapped) + "]}\n";
      default -> String.join("\n", wrapped) + "\n";
    };
  }

  /** Returns the line in its envelope, which takes several lines if it splits this one. */
  String wrap(Line line) {
    if (hasPods()) {
      return form.formatted(
          MILLIS.format(line.time),
          line.pod,
          line.text,
          BSD.format(line.time),
          new JsonPrimitive(line.text),
          line.time.toEpochMilli(),
          line.text.replace("\"", "\"\""));
    }
    List<String> pieces = new ArrayList<>();
    for (int at = 0; at == 0 || at < line.text.length(); at += LONGEST_PIECE) {
      boolean isLast = at + LONGEST_PIECE >= line.text.length();
      String piece = line.text.substring(at, isLast ? line.text.length() : at + LONGEST_PIECE);
      pieces.add(
          this == CRI
              ? NANOS.format(line.time) + " stdout " + (isLast ? "F " : "P ") + piece
              : "{\"log\":%s,\"stream\":\"stdout\",\"time\":\"%s\"}"
                  .formatted(
                      new JsonPrimitive(isLast ? piece + "\n" : piece), NANOS.format(line.time)));
    }
    return String.join("\n", pieces);
  }
}
