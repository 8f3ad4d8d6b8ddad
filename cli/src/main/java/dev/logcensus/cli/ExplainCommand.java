package dev.logcensus.cli;

import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.JvmConnector;
import dev.logcensus.cli.input.JvmInput;
import dev.logcensus.cli.input.RulesFile;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.Printable;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

/** The {@code explain} command, which says which rule applies to a logger and level. */
@Command(
    name = "explain",
    description = "Says which rule, type and weight an event gets.",
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus explain logcensus.yaml com.shop.payments.Gateway warn",
      "  logcensus explain 4242 com.shop.health.Probe"
    })
final class ExplainCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "A rules file, or a JVM with a census: " + Inputs.JVM_FORMS + ".")
  private String target = "";

  @Parameters(index = "1", paramLabel = "LOGGER", description = "The logger's full name.")
  private String logger = "";

  @Parameters(
      index = "2",
      arity = "0..1",
      paramLabel = "LEVEL",
      description = "TRACE, DEBUG, INFO, WARN or ERROR. Default: each in turn.")
  private @Nullable Level level;

  @Mixin private JvmConnector jvms = new JvmConnector();

  @Override
  public void run() {
    List<Level> levels = level == null ? Level.ALL : List.of(level);
    if (Inputs.isJvm(target)) {
      try (JvmInput jvm = jvms.open(target)) {
        for (Level each : levels) {
          jvm.explain(logger, each).stream().distinct().forEach(ExplainCommand::print);
        }
      }
    } else {
      Rules rules = RulesFile.read(Path.of(target));
      levels.forEach(each -> print(rules.explain(logger.strip(), each)));
    }
  }

  private static void print(String explanation) {
    Console.print(explanation.lines().map(Printable::of).toList());
  }
}
