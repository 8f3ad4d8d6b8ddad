package dev.logcensus.cli.layout;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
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
  /**
   * The month and the half of the day are in the writer's language, as in {@code 3月} and {@code P.
   * M.}
   */
  private static final String JUL_TIME =
      "(?<time>[\\p{L}\\d]{1,5}\\.? \\d\\d?, \\d{4} \\d\\d?:\\d\\d:\\d\\d(?: (?:[AaPpFE]\\.?\\h?[Mm]\\.?|\\P{ASCII}{2})(?= ))?+)";

  private final String name;
  private final Pattern pattern;
  private final @Nullable TimeFormat times;
  private final Set<String> groups = new HashSet<>();

  /** Without {@code times}, any known way of writing a time will do. */
  RegexLayout(String name, String regex, @Nullable TimeFormat times) {
    this.name = name;
    this.pattern = Pattern.compile(regex, Pattern.DOTALL);
    this.times = times;
    for (String group : List.of("time", "level", "priority", "logger", "message")) {
      if (regex.contains("(?<" + group + ">")) {
        groups.add(group);
      }
    }
  }

  /** Returns the layouts whose headers are too irregular to be inferred. */
  static List<Layout> known() {
    TimeFormat julTimes = TimeFormat.inAnyLanguage("MMM d, yyyy h:mm:ss[ a]");
    return List.of(
        new RegexLayout(
            "java.util.logging",
            JUL_TIME
                + " (?!(?:SEVERE|WARNING|INFO) )(?<logger>\\S+)(?: \\S+)?(?:\n(?<level>[^\n:]{2,16}): (?<message>.*)|\n.*|$)",
            julTimes),
        new RegexLayout(
            "Jenkins's two lines",
            JUL_TIME + " (?<level>[^\\sa-z]{2,16}) (?<logger>\\S+)(?: \\S+)?(?:\n(?<message>.*)|$)",
            julTimes),
        new RegexLayout(
            "glog",
            "(?<level>[IWEF])(?<time>\\d{4} \\d\\d:\\d\\d:\\d\\d\\.\\d+) +\\d+ (?<logger>[^\\s:]+):\\d+\\] ?(?<message>.*)",
            new TimeFormat("MMdd HH:mm:ss.S")),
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
    fields.setLevel(level == null ? Severities.find(null, priority) : LevelNames.ofAnyForm(level));
    fields.levelText = level == null ? priority : level;
    fields.logger = group(match, "logger");
    String message = group(match, "message");
    fields.isIncomplete = message == null;
    fields.message = requireNonNullElse(message, "");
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
