package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.ExitCode;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.rules.RulesWatcher;
import java.nio.file.Files;
import java.nio.file.Path;

/** Reads a rules file with the code that a census reads it with. */
public final class RulesFile {
  private RulesFile() {}

  public static Rules read(Path file) {
    if (!Files.exists(file)) {
      throw new CommandFailure(
          ExitCode.CHECK_FAILED, file + ": there is no such file. Check the name.");
    }
    RulesWatcher watcher = new RulesWatcher();
    watcher.watch(RulesSource.locate(file.toAbsolutePath().toString(), null));
    if (!watcher.error().isEmpty()) {
      throw new CommandFailure(ExitCode.CHECK_FAILED, watcher.error());
    }
    return watcher.rules();
  }
}
