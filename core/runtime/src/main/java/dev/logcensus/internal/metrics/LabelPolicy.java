package dev.logcensus.internal.metrics;

import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Totals;
import dev.logcensus.internal.text.Printable;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** Decides which text of a census may become a label, and makes it safe to show. */
public final class LabelPolicy {
  private static final int MAX_CODE_POINTS = 200;

  private LabelPolicy() {}

  /** Returns the types with events, and those yet to have any. */
  public static Set<String> types(Totals totals, Rules rules) {
    Set<String> types = totals.names();
    rules.types().stream().filter(type -> !type.ignored()).map(LogType::name).forEach(types::add);
    return types;
  }

  /**
   * Withholds a template that may hold runtime text, unless the rules export it. Masking cannot
   * recognise a person's name, and monitoring systems keep labels for a long time.
   */
  public static Statement statement(Statement statement, Rules rules) {
    return rules.builtText() == BuiltTextPolicy.EXPORT ? statement : statement.withheld();
  }

  /**
   * Makes text safe to display. JConsole's cells are Swing labels, which would render text that
   * starts with an html tag.
   */
  public static String inert(String text) {
    return (text.regionMatches(true, 0, "<html>", 0, 6) ? " " : "") + Printable.of(text);
  }

  /**
   * Returns a statement's labels. The id keeps apart statements whose texts are equal after
   * truncation.
   */
  static Map<Label, String> labels(Statement statement, String type, Rules rules) {
    return Map.of(
        Label.ID, statement.hexId(),
        Label.LEVEL, statement.level().name(),
        Label.TYPE, inert(type),
        Label.LOGGER, cut(statement.logger()),
        Label.EXCEPTION, cut(Objects.requireNonNullElse(statement.exception(), "")),
        Label.TEMPLATE, cut(statement(statement, rules).template()));
  }

  private static String cut(String raw) {
    String text = inert(raw);
    return text.codePointCount(0, text.length()) <= MAX_CODE_POINTS
        ? text
        : text.substring(0, text.offsetByCodePoints(0, MAX_CODE_POINTS - 1)) + "…";
  }
}
