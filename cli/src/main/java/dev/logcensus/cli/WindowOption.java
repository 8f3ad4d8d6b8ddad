package dev.logcensus.cli;

import dev.logcensus.internal.summary.Window;
import picocli.CommandLine.Option;

/** The window of a command that reads all time unless told otherwise. */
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
