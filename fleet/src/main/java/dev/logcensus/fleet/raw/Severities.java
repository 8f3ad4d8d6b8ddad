package dev.logcensus.fleet.raw;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.statement.Level;
import org.jspecify.annotations.Nullable;

/** Rounds the ways in which records give their severity to a level. */
final class Severities {
  private Severities() {}

  /** By the level's name or number, or else by the syslog priority, or else INFO. */
  static Level of(@Nullable String level, @Nullable String priority) {
    if (level != null) {
      int number = number(level);
      Level known = number < 0 ? named(level) : number < 8 ? syslog(number) : inTens(number);
      if (known != null) {
        return known;
      }
    }
    if (priority == null) {
      return Level.INFO;
    }
    int number = number(priority);
    // A priority is 8 times the facility, plus the severity.
    return number >= 0 ? syslog(number % 8) : requireNonNullElse(named(priority), Level.INFO);
  }

  private static @Nullable Level named(String name) {
    return Level.parse(name)
        .orElseGet(
            () ->
                name.equalsIgnoreCase("emergency") || name.equalsIgnoreCase("panic")
                    ? Level.ERROR
                    : null);
  }

  private static Level syslog(int severity) {
    return switch (severity) {
      case 7 -> Level.DEBUG;
      case 6, 5 -> Level.INFO;
      case 4 -> Level.WARN;
      default -> Level.ERROR;
    };
  }

  /** As Pino and Bunyan count: 10 is TRACE and 50 is ERROR. */
  private static Level inTens(int number) {
    return Level.ALL.get(Math.max(0, Math.min(number / 10, Level.ALL.size()) - 1));
  }

  /** Of one to three digits, or else -1. */
  private static int number(String text) {
    for (int i = 0; i < text.length(); i++) {
      if (i == 3 || text.charAt(i) < '0' || text.charAt(i) > '9') {
        return -1;
      }
    }
    return Integer.parseInt(text);
  }
}
