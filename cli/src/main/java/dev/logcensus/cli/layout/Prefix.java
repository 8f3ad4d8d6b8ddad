package dev.logcensus.cli.layout;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.FieldValues;
import dev.logcensus.internal.records.MalformedRecordException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The prefixes and wrappers that other tools, such as grep or Docker, add to each line of a log.
 * The outermost comes first.
 */
enum Prefix {
  GREP_FILE(
      "grep's file names",
      "(?:\\(standard input\\)|[^\\s:\"\\[{<]{0,200}?(?:\\.(?:log|txt|out|jsonl?|gz)|syslog|messages)"
          + "(?:\\.\\w{1,10}){0,3}(?:-\\d{8}(?:\\.gz)?)?)[:-]"),
  GREP_LINE("grep's line numbers", "(\\d{1,12})[:-]"),
  KUBECTL("kubectl's pod names", "\\[pod/[^\\]\\s]{1,600}\\] "),
  COMPOSE("Docker Compose's service names", "[A-Za-z][\\w.-]{0,100}[-_]\\d{1,4} +\\| ?"),
  DOCKER("Docker's JSON", "\\{\"log\":\""),
  CRI(
      "CRI's prefix",
      "(?<time>\\d{4}-\\d\\d-\\d\\dT\\S{8,30}) std(?:out|err) (?<flag>[FP])(?: |$)"),
  TIMESTAMPS(
      "a container's timestamps",
      "(?<time>\\d{4}-\\d\\d-\\d\\dT[\\d:]{8}(?<fraction>\\.\\d{1,9})?(?:Z|[+-]\\d\\d:\\d\\d))(?: |$)"),
  PRIORITY("syslog's priority", "<(?<priority>\\d{1,3})>(?=[A-Z]|\\d{4})");

  /** A line without its prefixes, and what those said. */
  static final class Inner {
    String text;
    @Nullable Timestamp time;
    @Nullable String priority;

    /** Whether the container's runtime split a long line here. */
    boolean isPartial;

    Inner(String text) {
      this.text = text;
    }
  }

  final String description;

  @SuppressWarnings("ImmutableEnumChecker") // a Pattern is immutable
  private final Pattern pattern;

  Prefix(String description, String regex) {
    this.description = description;
    pattern = Pattern.compile(regex);
  }

  /** Whether nearly all of these lines, which must be in their order, have this prefix. */
  boolean isOn(List<String> lines) {
    int counted = 0;
    int fitting = 0;
    long lastNumber = 0;
    for (String line : lines) {
      // grep writes two dashes between the groups of lines around its matches.
      if (line.isEmpty() || line.equals("--")) {
        continue;
      }
      counted++;
      Matcher match = pattern.matcher(line);
      boolean fits = match.lookingAt();
      if (fits && this == GREP_LINE) {
        // A year or an hour looks the same, but does not rise from line to line.
        long number = Long.parseLong(match.group(1));
        fits = number > lastNumber && lines.size() > 1 && KnownTimes.of(line) == null;
        lastNumber = number;
      } else if (fits && this == TIMESTAMPS) {
        // Applications write up to six digits of a second, and container runtimes nine.
        fits = match.end("fraction") - match.start("fraction") > 7;
      } else if (fits && this == DOCKER) {
        fits = line.contains("\"stream\":\"std");
      }
      fitting += fits ? 1 : 0;
      if ((counted - fitting) * 5 > lines.size() + 5) {
        return false;
      }
    }
    // The first line may have been cut.
    return fitting > 0 && (fitting * 5 >= counted * 4 || (counted > 2 && fitting == counted - 1));
  }

  /** Leaves a line without this prefix as it is. */
  void strip(Inner line) {
    Matcher match = pattern.matcher(line.text);
    if (!match.lookingAt()) {
      return;
    }
    if (this == DOCKER) {
      unwrapJson(line);
      return;
    }
    if (this == CRI || this == TIMESTAMPS) {
      line.time = KnownTimes.ISO.match(match.group("time"), 0);
    }
    line.isPartial |= this == CRI && match.group("flag").equals("P");
    line.priority = this == PRIORITY ? match.group("priority") : line.priority;
    line.text = line.text.substring(match.end());
  }

  private static void unwrapJson(Inner line) {
    byte[] bytes = line.text.getBytes(UTF_8);
    FieldValues values = new FieldValues();
    try {
      JsonLayout.PARSER.read(bytes, 0, bytes.length, values);
    } catch (MalformedRecordException cut) {
      // What was read before the cut is used.
    }
    String text = requireNonNullElse(values.get(Field.MESSAGE), "");
    line.isPartial = !text.endsWith("\n");
    line.text =
        line.isPartial ? text : text.substring(0, text.length() - (text.endsWith("\r\n") ? 2 : 1));
    line.text = LogFormat.withoutControls(line.text);
    line.time = KnownTimes.of(values.get(Field.TIME));
  }
}
