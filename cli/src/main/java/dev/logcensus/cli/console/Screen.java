package dev.logcensus.cli.console;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.lang.ProcessBuilder.Redirect;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Describes the size and abilities of the terminal behind standard output.
 *
 * @param redraws whether it is a terminal that understands cursor movement
 */
public record Screen(int columns, int rows, boolean redraws, boolean colour) {
  public static final int UNLIMITED = Integer.MAX_VALUE;

  /** A pipe or a file. */
  public static final Screen PLAIN = new Screen(UNLIMITED, UNLIMITED, false, false);

  private static final Pattern SIZE = Pattern.compile("(\\d{1,5}) (\\d{1,5})");

  /** Measures the screen anew, since a terminal can be resized. */
  static Screen current() {
    return of(terminalSize(), System.getenv());
  }

  /** {@code size} is what {@code stty size} says: nothing for a pipe, "0 0" for a bare terminal. */
  static Screen of(String size, Map<String, String> environment) {
    String named = environment.getOrDefault("COLUMNS", "");
    int wanted = named.matches("\\d{1,5}") ? Integer.parseInt(named) : 0;
    Matcher terminal = SIZE.matcher(size);
    if (!terminal.matches()) {
      return new Screen(orElse(wanted, UNLIMITED), UNLIMITED, false, false);
    }
    boolean capable = !"dumb".equals(environment.get("TERM"));
    return new Screen(
        orElse(Integer.parseInt(terminal.group(2)), orElse(wanted, 80)),
        orElse(Integer.parseInt(terminal.group(1)), 24),
        capable,
        capable && environment.getOrDefault("NO_COLOR", "").isEmpty());
  }

  public String paint(Style style, String text) {
    return colour ? style.apply(text) : text;
  }

  private static int orElse(int size, int fallback) {
    return size > 0 ? size : fallback;
  }

  /**
   * Asks stty, because the JDK can neither measure a terminal nor tell whether standard output
   * alone is one.
   */
  private static String terminalSize() {
    try {
      Process stty =
          new ProcessBuilder("sh", "-c", "test -t 1 && stty size <&1 >&2")
              .redirectOutput(Redirect.INHERIT)
              .start();
      return new String(stty.getErrorStream().readAllBytes(), US_ASCII).strip();
    } catch (IOException noShell) {
      return "";
    }
  }
}
