package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.console.ExitCode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Help.Ansi;
import picocli.CommandLine.HelpCommand;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.UnmatchedArgumentException;

/**
 * The entry point of the {@code logcensus} command. It sets up the subcommands, and turns failures
 * into messages and exit codes.
 */
@Command(
    name = "logcensus",
    description = {
      "Finds the log statements that flood a log, cost most or are new.",
      "",
      "Start here:",
      "  logcensus ps                   find the JVM",
      "  logcensus top 4242             see what it logs most; no restart is needed",
      "  logcensus top app.log          or see what fills a log file",
      "  logcensus show 4242 6f91db33   see one statement, and how to stop it",
      ""
    },
    synopsisSubcommandLabel = "COMMAND",
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus top 4242 --watch                     follow a flood",
      "  logcensus limit 4242 6f91db33 --rate 1/s       stop it",
      "  logcensus top 4242 -b cost --price-per-gb 0.5  see what logging costs",
      "  logcensus diff before.lcs 4242 --fail-on new   check a deploy",
      "  logcensus detach 4242                          remove the agent again",
      "  logcensus help top                             all the options of a command"
    })
public final class Main {
  static final String EXAMPLES = "%nExamples:%n";

  private static final List<Class<?>> COMMANDS =
      List.of(
          PsCommand.class,
          TopCommand.class,
          ShowCommand.class,
          TailCommand.class,
          LimitCommand.class,
          CountCommand.class,
          NewCommand.class,
          TogetherCommand.class,
          OverviewCommand.class,
          SnapshotCommand.class,
          MergeCommand.class,
          DiffCommand.class,
          KnownCommand.class,
          ReportCommand.class,
          ExplainCommand.class,
          CheckCommand.class,
          DetachCommand.class,
          HelpCommand.class);

  @Option(
      names = {"-V", "--version"},
      versionHelp = true,
      description = "Show the version.")
  boolean version;

  private Main() {}

  public static void main(String[] arguments) {
    // The JVM's own code for an Error is 1, which scripts would take for a failed check.
    Thread.currentThread().setUncaughtExceptionHandler((main, e) -> System.exit(failed(e)));
    String[] words = arguments.length == 0 ? new String[] {"--help"} : arguments;
    System.exit(commandLine(words[0]).execute(words));
  }

  private static CommandLine commandLine(String firstWord) {
    CommandLine line = new CommandLine(new Main());
    commandsFor(firstWord).forEach(line::addSubcommand);
    line.setExpandAtFiles(false)
        .setColorScheme(CommandLine.Help.defaultColorScheme(Ansi.OFF))
        .setParameterExceptionHandler((problem, arguments) -> misused(problem))
        .setExecutionExceptionHandler((thrown, command, parsed) -> failed(thrown));
    Converters.register(line);
    line.getCommandSpec()
        .version("logcensus " + Main.class.getPackage().getImplementationVersion());
    describe(line);
    line.getSubcommands().values().forEach(Main::describe);
    return line;
  }

  /**
   * Returns only the named command if there is one, because reading the options of all takes a
   * tenth of a second.
   */
  private static List<Class<?>> commandsFor(String firstWord) {
    for (Class<?> command : COMMANDS) {
      if (command != HelpCommand.class
          && command.getSimpleName().equalsIgnoreCase(firstWord + "Command")) {
        return List.of(command);
      }
    }
    return COMMANDS;
  }

  private static void describe(CommandLine command) {
    if (!command.getCommandSpec().helpCommand()) {
      command
          .getCommandSpec()
          .addOption(
              OptionSpec.builder("-h", "--help")
                  .usageHelp(true)
                  .description("Show this help.")
                  .build());
    }
    Map<String, String> codes = new LinkedHashMap<>();
    for (ExitCode exit : ExitCode.values()) {
      codes.put(Integer.toString(exit.code()), exit.meaning());
    }
    command
        .getCommandSpec()
        .usageMessage()
        .abbreviateSynopsis(true)
        .sortOptions(false)
        .longOptionsMaxWidth(22)
        .exitCodeListHeading("%nExit codes:%n")
        .exitCodeList(codes);
  }

  private static int misused(ParameterException problem) {
    if (problem.getCause() instanceof CommandFailure failure) {
      return failed(failure);
    }
    if (problem instanceof UnmatchedArgumentException unknown
        && !unknown.getUnmatched().isEmpty()) {
      // Only the first is named, and without its value, which may be a password under a misspelt
      // option.
      List<String> near = unknown.getSuggestions();
      Console.note(
          "unknown argument '%s'.%s"
              .formatted(
                  unknown.getUnmatched().get(0).replaceFirst("(?s)=.*", ""),
                  near.isEmpty() ? "" : " Did you mean " + String.join(" or ", near) + "?"));
    } else {
      Console.note(String.valueOf(problem.getMessage()).replaceFirst("^Error: ", ""));
    }
    Console.note("see: " + problem.getCommandLine().getCommandSpec().qualifiedName() + " --help");
    return ExitCode.USAGE.code();
  }

  private static int failed(Throwable thrown) {
    if (thrown instanceof CommandFailure failure) {
      if (failure.exit() != ExitCode.OK) {
        Console.note(String.valueOf(failure.getMessage()));
      }
      return failure.exit().code();
    }
    Console.note("a fault in logcensus; please report it: " + thrown);
    for (StackTraceElement frame : thrown.getStackTrace()) {
      Console.note("  at " + frame);
    }
    return ExitCode.INTERNAL.code();
  }
}
