package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.JvmConnector;
import dev.logcensus.cli.input.JvmStatements;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.rules.LimitDuration;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code limit} command, which sets, lifts and lists rate limits in a running JVM. */
@Command(
    name = "limit",
    description = {
      "Stops one statement from flooding the log of a running JVM.",
      "Events beyond the rate are counted, but not written. The first event of a new cause always is. The limit ends by itself."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus limit 4242 6f91db33 --rate 1/s --for 30m",
      "  logcensus limit 4242 6f91db33 --rate 0     mute it for an hour",
      "  logcensus limit 4242 6f91db33 --off        lift its limit",
      "  logcensus limit 4242                       list the limits"
    })
final class LimitCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "A JVM with a census: " + Inputs.JVM_FORMS + ".")
  private String target = "";

  @Parameters(
      index = "1",
      arity = "0..1",
      paramLabel = "ID",
      description =
          "A statement's id, or enough of its first digits. Without one, lists the limits.")
  private @Nullable String id;

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description = "How many events to write, such as 1/s or 600/m. 0 mutes. Default: 1/s.")
  private @Nullable String rate;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "When the limit ends, such as 30m. At most 7d. Default: 1h.")
  private @Nullable String duration;

  @Option(
      names = "--off",
      description = "Lifts the limit. Without an ID, lifts all but the rules'.")
  private boolean off;

  @Mixin private JvmConnector jvms = new JvmConnector();

  @Override
  public void run() {
    if ((rate != null || duration != null) && (off || id == null)) {
      throw CommandFailure.usage(
          off
              ? "--off lifts a limit, and goes with neither --rate nor --for."
              : "name the statement to limit by its id, which 'logcensus top %s' shows."
                  .formatted(target));
    }
    Rate allowed;
    Duration time;
    try {
      allowed = Rate.parse(rate == null ? "1/s" : rate);
      time = LimitDuration.parse(duration);
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
    try (JvmStatements jvm = JvmStatements.open(target, jvms)) {
      Statement statement = id == null ? null : jvm.find(id);
      if (off) {
        print(jvm.unlimit(statement).stream());
      } else if (statement == null) {
        print(jvm.limits().stream());
      } else {
        Optional<String> caution = LimitAdvice.caution(statement);
        print(caution.stream());
        // The operation repeats the caution, for those who call it through JMX.
        print(
            jvm.limit(statement, allowed, time).stream()
                .flatMap(String::lines)
                .filter(line -> caution.stream().noneMatch(text -> text.contains(line))));
        print(
            Stream.of(
                "  %s %s %s"
                    .formatted(statement.level(), statement.logger(), statement.template())
                    .replaceAll("\\R", " "),
                "To lift the limit: logcensus limit %s %s --off".formatted(target, id)));
      }
    }
  }

  private static void print(Stream<String> answers) {
    List<String> lines = answers.distinct().flatMap(String::lines).map(Printable::of).toList();
    if (!lines.isEmpty()) {
      Console.print(lines);
    }
  }
}
