package dev.logcensus.cli.console;

import dev.logcensus.internal.statement.Level;

/**
 * The ANSI styles of terminal output. Picocli's markup is not used, because it would also be
 * interpreted inside log text.
 */
public enum Style {
  PLAIN(0),
  BOLD(1),
  FAINT(2),
  RED(31),
  YELLOW(33),
  CYAN(36);

  private final int code;

  Style(int code) {
    this.code = code;
  }

  public static Style of(Level level) {
    return switch (level) {
      case ERROR -> RED;
      case WARN -> YELLOW;
      case INFO -> PLAIN;
      case DEBUG, TRACE -> FAINT;
    };
  }

  String apply(String text) {
    return this == PLAIN ? text : "\033[" + code + "m" + text + "\033[0m";
  }
}
