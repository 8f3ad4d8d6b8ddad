package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.Chars;
import dev.logcensus.cli.layout.LineFields;
import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.TimeFormat;
import dev.logcensus.internal.time.Timestamp;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * An envelope that stands before each line: perhaps a time, and then what a regular expression
 * matches. Its groups {@code stream}, {@code time}, {@code priority}, {@code logger} and {@code
 * flag} say what is known of the line.
 */
final class Prefix implements Envelope {
  private final String description;
  private final @Nullable TimeFormat times;
  private final Pattern pattern;
  private final Set<String> groups = new HashSet<>();

  Prefix(String description, @Nullable TimeFormat times, String regex) {
    this.description = description;
    this.times = times;
    this.pattern = Pattern.compile(regex);
    for (String group : List.of("stream", "time", "priority", "logger", "flag")) {
      if (regex.contains("(?<" + group + ">")) {
        groups.add(group);
      }
    }
  }

  @Override
  public boolean open(Contents line) {
    Timestamp time = times == null ? null : times.match(line.text, timeStart(line.text));
    if (times != null && time == null) {
      return false;
    }
    int from = time == null ? 0 : timeStart(line.text) + time.text().length();
    from += time != null && line.text.startsWith("]", from) ? 1 : 0;
    Matcher match = pattern.matcher(line.text).region(from, line.text.length());
    if (!match.lookingAt()) {
      return false;
    }
    LineFields said = new LineFields();
    said.time = time != null ? time : KnownTimes.of(group(match, "time"));
    said.levelText = group(match, "priority");
    said.setLevel(Severities.find(null, said.levelText));
    said.logger = group(match, "logger");
    String inner = line.text.substring(match.end());
    line.enter(groups.contains("logger") ? unescape(inner) : inner, group(match, "stream"), said);
    if (groups.contains("flag")) {
      line.splits(match.group("flag").equals("P"));
    }
    return true;
  }

  @Override
  public String describe() {
    return "behind " + description;
  }

  /** Returns where a time at the start of a line would be, after a bracket or some spaces. */
  static int timeStart(String line) {
    return line.startsWith("[") ? 1 : line.startsWith("   ") ? 3 : 0;
  }

  /** A syslog daemon, the one envelope that names a program, writes control characters in octal. */
  private static String unescape(String text) {
    return text.contains("#0")
        ? Chars.withoutControls(
            text.replace("#011", "\t")
                .replace("#012", "\n")
                .replace("#015", "")
                .replace("#033", "\u001B"))
        : text;
  }

  private @Nullable String group(Matcher match, String group) {
    return groups.contains(group) ? match.group(group) : null;
  }
}
