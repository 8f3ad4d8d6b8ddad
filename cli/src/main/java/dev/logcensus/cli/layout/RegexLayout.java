package dev.logcensus.cli.layout;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.statement.Level;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A layout that a regular expression describes, by the groups {@code time}, {@code level}, {@code
 * priority}, {@code logger} and {@code message}. A match without {@code message} is an event that
 * goes on in the next lines.
 */
final class RegexLayout implements Layout {
  private final String name;
  private final Pattern pattern;
  private final @Nullable TimePattern times;
  private final Set<String> groups = new HashSet<>();

  /** Without {@code times}, any known way of writing a time will do. */
  RegexLayout(String name, String regex, @Nullable TimePattern times) {
    this.name = name;
    this.pattern = Pattern.compile(regex, Pattern.DOTALL);
    this.times = times;
    for (String group : List.of("time", "level", "priority", "logger", "message", "rest")) {
      if (regex.contains("(?<" + group + ">")) {
        groups.add(group);
      }
    }
  }

  /** Returns the layouts whose headers are too irregular to be inferred. */
  static List<Layout> known() {
    return List.of(
        new RegexLayout(
            "java.util.logging",
            "(?<time>[A-Za-z]{3,4}\\.? \\d\\d?, \\d{4} \\d\\d?:\\d\\d:\\d\\d(?: [AaPp][Mm])?)"
                + " (?<logger>\\S+)(?: \\S+)?(?:\n(?<level>[^\\s:]+): (?<message>.*)|\n.*|$)",
            null),
        new RegexLayout(
            "glog",
            "(?<level>[IWEF])(?<time>\\d{4} \\d\\d:\\d\\d:\\d\\d\\.\\d+) +\\d+ (?<logger>[^\\s:]+):\\d+\\] ?(?<message>.*)",
            new TimePattern("MMdd HH:mm:ss.S")),
        new RegexLayout(
            "syslog (RFC 5424)",
            "<(?<priority>\\d{1,3})>\\d (?<time>\\S+) \\S+ (?:-|(?<logger>\\S+)) \\S+ \\S+"
                + " (?:-|\\[.*?\\](?= |$)) ?\uFEFF?(?<message>.*)",
            null),
        new RegexLayout(
            "Python's basic format",
            "(?<level>DEBUG|INFO|WARNING|ERROR|CRITICAL):(?<logger>[^\\s:]+):(?<message>.*)",
            null),
        new RegexLayout(
            "Redis",
            "\\d+:[A-Z] (?<time>\\d\\d [A-Za-z]{3} \\d{4} [\\d:.]+) (?<level>[-.*#]) (?<message>.*)",
            null),
        new RegexLayout(
            "dmesg", "(?:<(?<priority>\\d{1,3})>)?\\[ *\\d+\\.\\d{6}\\] (?<message>.*)", null));
  }

  @Override
  public @Nullable LineFields read(String text) {
    Matcher match = pattern.matcher(text);
    if (!match.matches()) {
      return null;
    }
    LineFields fields = new LineFields();
    String time = group(match, "time");
    fields.time = times == null || time == null ? KnownTimes.of(time) : times.match(time, 0);
    String level = group(match, "level");
    String priority = group(match, "priority");
    fields.level =
        level == null
            ? Severities.of(null, priority)
            : requireNonNullElse(LevelNames.ofAnyForm(level), Level.INFO);
    fields.levelText = priority;
    fields.logger = group(match, "logger");
    String message = group(match, "message");
    fields.isIncomplete = message == null;
    fields.message = message != null ? message : requireNonNullElse(group(match, "rest"), "");
    return fields;
  }

  @Override
  public String describe() {
    return name;
  }

  private @Nullable String group(Matcher match, String group) {
    return groups.contains(group) ? match.group(group) : null;
  }
}
