package dev.logcensus.cli;

import dev.logcensus.cli.console.CommandFailure;
import dev.logcensus.cli.console.Console;
import dev.logcensus.cli.input.Inputs;
import dev.logcensus.cli.input.JvmConnector;
import dev.logcensus.cli.input.JvmStatements;
import dev.logcensus.internal.rules.LimitDuration;
import dev.logcensus.internal.rules.LimitTerms;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The {@code limit} command, which sets, lifts and lists limits in a running JVM. */
@Command(
    name = "limit",
    description = {
      "Has statements of a running JVM write fewer stack traces or events.",
      "What is held back is still counted. The first event of a new cause is always written in full. The limit ends by itself."
    },
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus limit 4242 --traces 1/m --for 30m",
      "  logcensus limit 4242 --logger com.shop.web --sample 5%% --key traceId",
      "  logcensus limit 4242 6f91db33 7d25 --rate 1/s",
      "  logcensus limit 4242 6f91db33 --off        lift its limits",
      "  logcensus limit 4242                       list the limits"
    })
final class LimitCommand implements Runnable {
  @Parameters(
      index = "0",
      paramLabel = "TARGET",
      description = "A JVM with a census: " + Inputs.CONTROLLED_JVM_FORMS + ".")
  private String target = "";

  @Parameters(
      index = "1..*",
      paramLabel = "ID",
      description = "A statement's id, or enough of its first digits.")
  private List<String> ids = new ArrayList<>();

  @Option(
      names = "--logger",
      paramLabel = "NAME",
      description =
          "Limits each statement of this logger and its children, also new ones. May be repeated.")
  private List<String> loggers = new ArrayList<>();

  @Mixin private RemedyOptions remedies = new RemedyOptions();

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "When the limit ends, such as 30m. At most 7d. Default: 1h.")
  private @Nullable String duration;

  @Option(
      names = "--off",
      description = "Lifts the limits. Without an ID or a logger, lifts all but the rules'.")
  private boolean off;

  @Mixin private JvmConnector jvms = new JvmConnector();

  @Override
  public void run() {
    boolean sets = !remedies.isEmpty() || duration != null;
    boolean namesNone = ids.isEmpty() && loggers.isEmpty();
    if (sets && off) {
      throw CommandFailure.usage("--off lifts a limit, and goes with no option that sets one.");
    }
    if (sets && namesNone && !remedies.isOnlyForTraces()) {
      throw CommandFailure.usage(
          "name the statement to limit by its id, which 'logcensus top %s' shows, or by --logger."
              .formatted(target));
    }
    if (!off && !loggers.isEmpty() && !remedies.namesRemedy()) {
      throw CommandFailure.usage(
          "say what to do to the logger's statements: --traces 1/m, --sample 5%, or --rate 1/s, which drops errors too.");
    }
    try {
      List<LimitTerms> terms = remedies.terms();
      Duration time = LimitDuration.parse(duration);
      List<String> wide =
          (namesNone && sets ? List.of("ROOT") : loggers)
              .stream().map(name -> LimitTerms.LOGGER + LoggerPattern.parse(name)).toList();
      try (JvmStatements jvm = JvmStatements.open(target, jvms)) {
        List<Statement> statements = jvm.find(ids);
        if (off) {
          lift(jvm, statements, namesNone ? List.of("") : wide);
        } else if (statements.isEmpty() && wide.isEmpty()) {
          print(jvm.limits().stream());
        } else {
          set(jvm, statements, wide, terms, time);
        }
      }
    } catch (IllegalArgumentException e) {
      throw CommandFailure.usage(String.valueOf(e.getMessage()));
    }
  }

  private static void lift(JvmStatements jvm, List<Statement> statements, List<String> wide) {
    print(
        Stream.concat(wide.stream(), statements.stream().map(Statement::hexId))
            .flatMap(each -> jvm.unlimit(each).stream()));
  }

  private void set(
      JvmStatements jvm,
      List<Statement> statements,
      List<String> wide,
      List<LimitTerms> terms,
      Duration time) {
    // Every statement is checked before any is limited, so that a mistake changes nothing.
    Map<Statement, List<LimitTerms>> acting = new LinkedHashMap<>();
    statements.forEach(statement -> acting.put(statement, actingOn(statement, terms)));
    Set<String> said = new HashSet<>();
    acting.forEach(
        (statement, own) -> {
          own.forEach(each -> printNew(jvm.limit(statement.hexId(), each, time), said));
          print(
              Stream.of(
                  "  %s %s %s"
                      .formatted(statement.level(), statement.logger(), statement.template())
                      .replaceAll("\\R", " ")));
        });
    for (String logger : wide) {
      terms.forEach(each -> printNew(jvm.limit(logger, each, time), said));
    }
    List<String> named = new ArrayList<>(ids);
    for (String logger : wide) {
      named.add("--logger " + Printable.shellWord(logger.substring(LimitTerms.LOGGER.length())));
    }
    named.add("--off");
    print(
        Stream.of("To lift the limit: logcensus limit " + target + " " + String.join(" ", named)));
  }

  /** Of several remedies, a statement gets those that act on it. It is refused if none does. */
  private static List<LimitTerms> actingOn(Statement statement, List<LimitTerms> terms) {
    List<LimitTerms> acting =
        terms.stream().filter(it -> it.whyIdleOn(statement).isEmpty()).toList();
    if (acting.isEmpty()) {
      throw CommandFailure.usage(
          terms.get(0).whyIdleOn(statement).orElseThrow() + ". No limit was set.");
    }
    return acting;
  }

  /** Each answer repeats the cautions, and each census of the JVM gives one. */
  private static void printNew(List<String> answers, Set<String> said) {
    print(answers.stream().flatMap(String::lines).filter(said::add));
  }

  private static void print(Stream<String> answers) {
    List<String> lines = answers.distinct().flatMap(String::lines).map(Printable::of).toList();
    if (!lines.isEmpty()) {
      Console.print(lines);
    }
  }
}
