package dev.logcensus.cli;

import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.statement.Level;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Option;

/** The options that narrow a command to some levels and loggers. */
final class ScopeOptions {
  static final List<String> NAMES = List.of("--level", "--logger");

  @Option(names = "--level", paramLabel = "LEVEL", description = "Only this level and above.")
  private Level level = Level.TRACE;

  @Option(
      names = "--logger",
      paramLabel = "NAME",
      split = ",",
      description = "Only these loggers and their children; * stands for any text.")
  private List<LoggerPattern> loggers = new ArrayList<>();

  Scope scope() {
    return new Scope(level, loggers);
  }
}
