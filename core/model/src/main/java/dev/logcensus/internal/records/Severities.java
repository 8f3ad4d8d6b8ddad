package dev.logcensus.internal.records;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.statement.Level;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/**
 * Converts the severity of a record or log line, given as a name, a number or a syslog priority, to
 * a {@link Level}.
 */
public final class Severities {
  private Severities() {}

  /** Returns the level by its name or number, or else by the syslog priority, or else INFO. */
  public static Level of(@Nullable String level, @Nullable String priority) {
    return requireNonNullElse(find(level, priority), Level.INFO);
  }

  /** Like {@link #of}, but returns null if neither gives a level. */
  public static @Nullable Level find(@Nullable String level, @Nullable String priority) {
    if (level != null) {
      int number = number(level, 3);
      Level known = number < 0 ? named(level) : numbered(number);
      if (known != null) {
        return known;
      }
    }
    if (priority == null) {
      return null;
    }
    int number = number(priority, 3);
    // A priority is 8 times the facility, plus the severity.
    return number >= 0 ? syslog(number % 8) : named(priority);
  }

  /**
   * Returns the level of this name in any case, in Java's frameworks or elsewhere; null if it is
   * none.
   */
  public static @Nullable Level named(String name) {
    return switch (name.toUpperCase(Locale.ROOT)) {
      case "VERBOSE", "VRB", "TRC" -> Level.TRACE;
      case "DBG", "DBUG" -> Level.DEBUG;
      case "INF", "NOTE", "INFORMATIONAL" -> Level.INFO;
      case "WRN" -> Level.WARN;
      case "EMERGENCY", "PANIC", "DPANIC", "FTL", "EROR", "ERRO", "FAILURE" -> Level.ERROR;
      default -> Level.parse(name).orElse(null);
    };
  }

  private static Level numbered(int number) {
    if (number < 8) {
      return syslog(number);
    }
    // Pino and Bunyan count from 10 for TRACE in tens, and Monolog from 100 for DEBUG in hundreds.
    int ordinal = number < 100 ? number / 10 - 1 : number / 100;
    return Level.ALL.get(Math.max(0, Math.min(ordinal, Level.ALL.size() - 1)));
  }

  private static Level syslog(int severity) {
    return switch (severity) {
      case 7 -> Level.DEBUG;
      case 6, 5 -> Level.INFO;
      case 4 -> Level.WARN;
      default -> Level.ERROR;
    };
  }

  /** Returns the value of a text of one to {@code mostDigits} digits, or else -1. */
  static int number(String text, int mostDigits) {
    for (int i = 0; i < text.length(); i++) {
      if (i == mostDigits || text.charAt(i) < '0' || text.charAt(i) > '9') {
        return -1;
      }
    }
    return text.isEmpty() ? -1 : Integer.parseInt(text);
  }
}
