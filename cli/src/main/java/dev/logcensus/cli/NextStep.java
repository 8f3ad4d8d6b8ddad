package dev.logcensus.cli;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.logcensus.cli.input.Inputs;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Model.OptionSpec;
import picocli.CommandLine.Spec;

/** Writes the commands that an answer suggests, so that they can be pasted into a shell. */
@Command
final class NextStep {
  /** The options that decide what is read, which the next command needs to see the same. */
  private static final List<String> READING =
      List.of("--since", "--until", "--service", "--credentials");

  /** Those that only a log file needs. A JVM keeps the rules with which it was attached. */
  private static final List<String> READING_LOGS = List.of("--pattern", "--classpath", "--rules");

  private final Inputs inputs;

  @Spec(Spec.Target.MIXEE)
  private @Nullable CommandSpec current;

  NextStep(Inputs inputs) {
    this.inputs = inputs;
  }

  /** Returns the line that ends an answer. */
  static String line(String command, String purpose) {
    return Printable.of("Next: " + command + "   # " + purpose);
  }

  /**
   * Returns a command of ours with these arguments, and with the reading options of the current
   * one.
   */
  String command(String... arguments) {
    return command(List.of(arguments), List.of());
  }

  /** Returns the command that shows one statement of these targets. */
  String show(List<String> targets, String id) {
    List<String> arguments = new ArrayList<>(List.of("show"));
    arguments.addAll(targets);
    arguments.add(id);
    return command(arguments, List.of());
  }

  /**
   * Like the other {@code command}, but also repeats those of the {@code further} options that the
   * user gave.
   */
  String command(List<String> arguments, List<String> further) {
    List<String> words = new ArrayList<>(List.of("logcensus"));
    words.addAll(arguments);
    boolean readsLogs = arguments.stream().anyMatch(inputs::wasReadWithLogs);
    for (OptionSpec option : requireNonNull(current).options()) {
      String name = option.longestName();
      if (READING.contains(name)
          || (readsLogs && READING_LOGS.contains(name))
          || further.contains(name)) {
        option.originalStringValues().forEach(value -> words.addAll(List.of(name, value)));
      }
    }
    return words.stream().map(Printable::shellWord).collect(joining(" "));
  }

  /**
   * Returns the target for a limit: the only one, if it is a JVM that can go into a command as it
   * is.
   */
  String jvm(List<String> targets) {
    String target = targets.get(0);
    return targets.size() == 1
            && !inputs.hasFleet()
            && !Inputs.isPath(target)
            && target.matches("[\\w.:-]+")
        ? target
        : LimitAdvice.ANY_JVM;
  }
}
