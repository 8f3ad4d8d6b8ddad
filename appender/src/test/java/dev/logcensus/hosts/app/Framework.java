package dev.logcensus.hosts.app;

import dev.logcensus.internal.statement.Level;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What the scenarios do to a logging framework, through its own API. */
interface Framework {
  /** A logger. A last argument that is a throwable is the event's exception. */
  interface Log {
    void at(Level level, String format, Object... arguments);

    default void info(String format, Object... arguments) {
      at(Level.INFO, format, arguments);
    }

    default void warn(String format, Object... arguments) {
      at(Level.WARN, format, arguments);
    }

    default void error(String format, Object... arguments) {
      at(Level.ERROR, format, arguments);
    }
  }

  static Framework current() {
    return Boolean.getBoolean("app.log4j") ? new Log4j() : new Logback();
  }

  static <T> String each(List<T> items, Function<T, String> xml) {
    return items.stream().map(xml).collect(Collectors.joining());
  }

  void configure(Setup setup);

  Log logger(String name);

  boolean isErrorEnabled(String logger);

  /** Sets an MDC value; null removes it. */
  void context(String key, String value);

  /** Sets up a logger that is not additive, as the framework's manual does it in code. */
  void addNonAdditive(String logger);

  /** Only flips the flag, of which the framework tells nobody. */
  void clearAdditivity(String logger);

  /** An event under this name, with no logger that the framework itself would keep for ever. */
  void logAs(String logger, String message);

  void stop();
}
