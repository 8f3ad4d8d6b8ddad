package dev.logcensus.internal.report;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.LimitTerms;
import dev.logcensus.internal.rules.LoggerPattern;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Remedy;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Writes limits as commands and as entries of the rules file, ready to be pasted. */
public final class LimitAdvice {
  /** Stands for the JVM in a command, where its address is not known. */
  public static final String ANY_JVM = "PID";

  /** A name that needs no escapes, and that a rule does not take for all loggers. */
  private static final Pattern PLAIN_NAME =
      Pattern.compile("(?i)(?!root$)\\.?\\w[\\w$-]*+(?:\\.[\\w$-]++)*+");

  private LimitAdvice() {}

  /** Returns the rate that stops a flood. Empty if no running JVM knows the statement's id. */
  static Optional<String> floodCommand(Statement statement, String jvm) {
    return statement.isMined()
        ? Optional.empty()
        : ruleFor(statement, Rate.parse("1/s")).map(rule -> command(List.of(rule), jvm));
  }

  /**
   * Returns the narrowest rule for a statement. No JVM knows the id of a mined one, so its traces
   * get the rule for all statements, and its events the one for its logger. Empty if that logger
   * cannot be named.
   */
  static Optional<LimitRule> ruleFor(Statement statement, Remedy remedy) {
    if (!statement.isMined() || remedy instanceof TraceRate) {
      String id = statement.isMined() ? "" : shortId(statement);
      return Optional.of(new LimitTerms(remedy, null).ruleFor(id, LoggerPattern.ALL));
    }
    String logger = statement.logger();
    if (!PLAIN_NAME.matcher(logger).matches()) {
      return Optional.empty();
    }
    // Layouts shorten packages to their first letters, and cut long names at the left.
    String pattern =
        logger.replaceAll("(?<![^.])(\\p{Ll})(?=\\.)", "$1*").replaceFirst("^\\.", "*.");
    return Optional.of(new LimitTerms(remedy, null).ruleFor("", new LoggerPattern(pattern)));
  }

  /** Returns one command for rules that differ only in their ids or loggers. */
  static String command(List<LimitRule> rules, String jvm) {
    List<String> words = new ArrayList<>(List.of("logcensus", "limit", jvm));
    for (LimitRule rule : rules) {
      words.addAll(rule.id().isEmpty() ? List.of() : List.of(rule.id()));
      loggerOf(rule).ifPresent(logger -> words.addAll(List.of("--logger", logger)));
    }
    rules
        .get(0)
        .remedy()
        .settings()
        .forEach((key, value) -> words.addAll(List.of("--" + key, value)));
    words.addAll(List.of("--for", "30m"));
    return words.stream().map(Printable::shellWord).collect(Collectors.joining(" "));
  }

  /** Returns the entry of the rules file that does the same for good. */
  static String entry(LimitRule rule) {
    List<String> keys =
        new ArrayList<>(rule.id().isEmpty() ? List.of() : List.of("id: " + rule.id()));
    loggerOf(rule).ifPresent(logger -> keys.add("logger: " + Printable.shellWord(logger)));
    rule.remedy().settings().forEach((key, value) -> keys.add(key + ": " + value));
    return "{ " + String.join(", ", keys) + " }";
  }

  /** Returns as many digits as the rules file takes at least. */
  public static String shortId(Statement statement) {
    return statement.hexId().substring(0, 8);
  }

  private static Optional<String> loggerOf(LimitRule rule) {
    return Optional.of(rule.loggers().get(0))
        .filter(it -> !it.equals(LoggerPattern.ALL))
        .map(String::valueOf);
  }

  /** Returns what must be said before this statement is limited, if anything. */
  public static Optional<String> caution(Statement statement) {
    return statement.origin() != Statement.Origin.TEXT
        ? Optional.empty()
        : Optional.of(
            "This row may be several statements, which would share one allowance:\nit is all that its logger writes at this level without constant words.");
  }
}
