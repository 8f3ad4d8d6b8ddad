package dev.logcensus.cli.input;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.layout.LayoutPattern;
import dev.logcensus.cli.logs.LogSettings;
import dev.logcensus.internal.rules.Rules;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options that say how log files are read. */
final class LogOptions {
  @Option(
      names = "--rules",
      paramLabel = "FILE",
      description = "The rules for log files, or for the agent if top has to attach it.")
  private @Nullable Path rules;

  @Option(
      names = "--pattern",
      paramLabel = "PATTERN",
      description = "The Logback or Log4j pattern of the log files, if it is not recognised.")
  private @Nullable String pattern;

  @Option(
      names = "--classpath",
      paramLabel = "PATH",
      description =
          "Jars and folders with the code that wrote the log files, for its own templates, ids and source lines.")
  private List<String> classPath = new ArrayList<>();

  /** Checks the file, so that a mistake in it is found before anything else is done. */
  @Nullable Path rulesFile() {
    if (rules != null) {
      RulesFile.read(rules);
    }
    return rules;
  }

  LogSettings settings() {
    Rules read = rules == null ? Rules.DEFAULT : RulesFile.read(rules);
    try {
      return LogSettings.of(read, pattern == null ? null : new LayoutPattern(pattern), classPath());
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage("--pattern cannot be used: " + e.getMessage() + ".");
    }
  }

  /** Tells the user about log options that were given for an input without log files. */
  void noteUnused(boolean wereRulesApplied) {
    if (!wereRulesApplied && rulesFile() != null) {
      Console.note("--rules was not applied: snapshots and running censuses keep their own rules.");
    }
    if (pattern != null || !classPath.isEmpty()) {
      Console.note("--pattern and --classpath are for log files, and were not applied.");
    }
  }

  /** Parses the class path as Java does: {@code lib/*} stands for the jars in that folder. */
  private List<Path> classPath() {
    return classPath.stream()
        .flatMap(entries -> Stream.of(entries.split(File.pathSeparator, -1)))
        .filter(entry -> !entry.isEmpty())
        .map(entry -> Path.of(entry.endsWith("*") ? entry.substring(0, entry.length() - 1) : entry))
        .toList();
  }
}
