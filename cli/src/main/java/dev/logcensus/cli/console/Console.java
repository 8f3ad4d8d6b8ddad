package dev.logcensus.cli.console;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.text.Printable;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.PrintStream;
import java.util.List;

/**
 * Writes the command line's output: results to standard output and everything else to standard
 * error, both in UTF-8 in any locale.
 */
public final class Console {
  private static final FileOutputStream OUT = new FileOutputStream(FileDescriptor.out);
  private static final PrintStream ERR =
      new PrintStream(new FileOutputStream(FileDescriptor.err), true, UTF_8);

  private Console() {}

  public static Screen screen() {
    return Screen.current();
  }

  /**
   * Prints text in which the caller has made log text {@link Printable}. Ends the command if the
   * reader has closed the pipe.
   */
  public static void print(String text) {
    try {
      OUT.write(text.getBytes(UTF_8));
    } catch (IOException e) {
      throw isPipe()
          ? new CommandFailure(ExitCode.OK, "")
          : CommandFailure.output("the output: " + CommandFailure.reason(e));
    }
  }

  public static void print(List<String> lines) {
    print(String.join("\n", lines) + "\n");
  }

  /** Replaces what the terminal shows. Line by line, since clearing it first would flicker. */
  public static void redraw(List<String> lines) {
    print("\033[H\033[K" + String.join("\n\033[K", lines) + "\n\033[J");
  }

  /** Prints one line on standard error. */
  public static void note(String message) {
    ERR.println("logcensus: " + Printable.of(message));
  }

  /**
   * Whether standard output is a pipe. It tests for seeking, because the message of a broken pipe
   * depends on the locale.
   */
  private static boolean isPipe() {
    try {
      return OUT.getChannel().position() < 0;
    } catch (IOException cannotSeek) {
      return true;
    }
  }
}
