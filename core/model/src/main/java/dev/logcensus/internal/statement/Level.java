package dev.logcensus.internal.statement;

import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** The five levels that every framework's own levels are rounded to, least severe first. */
public enum Level {
  TRACE,
  DEBUG,
  INFO,
  WARN,
  ERROR;

  /** The levels in order, without the copy that {@code values()} makes. */
  public static final List<Level> ALL = List.of(values());

  public boolean isAtLeast(Level other) {
    return compareTo(other) >= 0;
  }

  /** Whether this is WARN or above. Summaries reserve capacity for these levels. */
  public boolean isSevere() {
    return isAtLeast(WARN);
  }

  /** Reads a level in any case, by its name here, in another framework or in syslog. */
  public static Optional<Level> parse(String name) {
    return Optional.ofNullable(
        switch (name.strip().toUpperCase(Locale.ROOT)) {
          case "TRACE", "FINEST", "FINER" -> TRACE;
          case "DEBUG", "FINE" -> DEBUG;
          case "INFO", "INFORMATION", "CONFIG", "NOTICE" -> INFO;
          case "WARN", "WARNING" -> WARN;
          case "ERROR", "ERR", "SEVERE", "FATAL", "CRIT", "CRITICAL", "ALERT", "EMERG" -> ERROR;
          default -> null;
        });
  }
}
