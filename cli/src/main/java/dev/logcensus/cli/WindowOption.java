package dev.logcensus.cli;

import dev.logcensus.internal.summary.Window;
import picocli.CommandLine.Option;

/** The {@code --window} option of the commands that read all time by default. */
final class WindowOption {
  @Option(
      names = {"-w", "--window"},
      paramLabel = "WINDOW",
      description = "1m, 5m, 1h or all. Default: all.")
  private Window window = Window.ALL;

  Window get() {
    return window;
  }
}
