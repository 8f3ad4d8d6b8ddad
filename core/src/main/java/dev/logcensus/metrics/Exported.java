package dev.logcensus.metrics;

import dev.logcensus.rules.BuiltText;
import dev.logcensus.rules.LogType;
import dev.logcensus.rules.Rules;
import dev.logcensus.statement.Statement;
import dev.logcensus.summary.Totals;
import dev.logcensus.text.Printable;
import java.util.Map;
import java.util.Objects;
import java.util.Set;

/** What of a census may become a label, and in which form. */
public final class Exported {
  private static final int MAX_CODE_POINTS = 200;

  private Exported() {}

  /** The types with events, and those yet to have any: a rate needs the 0 before the first. */
  public static Set<String> types(Totals totals, Rules rules) {
    Set<String> types = totals.names();
    rules.types().stream().filter(type -> !type.ignored()).map(LogType::name).forEach(types::add);
    return types;
  }

  /** Masking cannot recognise a plain name, and a label is kept far away and for long. */
  public static Statement statement(Statement statement, Rules rules) {
    return rules.builtText() == BuiltText.EXPORT ? statement : statement.withheld();
  }

  /** JConsole's cells are Swing labels, which render text that starts with this tag as a page. */
  public static String inert(String text) {
    return (text.regionMatches(true, 0, "<html>", 0, 6) ? " " : "") + Printable.of(text);
  }

  /** The id keeps apart statements whose texts are equal after the cut. */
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
