package dev.logcensus.cli.console;

import dev.logcensus.internal.statement.Level;

/** The looks that text can have. Not picocli's markup, which would read it in log text too. */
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
