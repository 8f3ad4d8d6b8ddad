package dev.logcensus.cli.view;

import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextWidth;

/**
 * Shortens loggers, locations and statements to fit a column, keeping the most informative part.
 */
final class Abbreviations {
  private Abbreviations() {}

  /** Packages shrink to initials from the left, then go, and only then is the class name cut. */
  static String logger(String printable, int width) {
    String[] parts = printable.split("\\.", -1);
    String name = printable;
    for (int i = 0; i < parts.length - 1 && TextWidth.of(name) > width; i++) {
      parts[i] = parts[i].isEmpty() ? "" : Character.toString(parts[i].codePointAt(0));
      name = String.join(".", parts);
    }
    return TextWidth.of(name) <= width ? name : TextWidth.cut(parts[parts.length - 1], width);
  }

  /** The package goes if need be. IDEs still make a link of what is left. */
  static String location(CodeLocation at, int width) {
    String whole = Printable.of(at.toString());
    return TextWidth.of(whole) <= width
        ? whole
        : Printable.of(at.toString().substring(at.className().lastIndexOf('.') + 1));
  }

  /** The exception loses its package first, and may then keep up to half of the room. */
  static String statement(Statement statement, int width) {
    String whole = Printable.of(ReportText.describe(statement));
    String exception = statement.exception();
    if (exception == null || TextWidth.of(whole) <= width) {
      return TextWidth.cut(whole, width);
    }
    String template = Printable.of(statement.template());
    String simple = Printable.of(exception.substring(exception.lastIndexOf('.') + 1));
    int room = Math.max(width / 2, width - TextWidth.of(template)) - "  []".length();
    String suffix = "  [" + TextWidth.cut(simple, room) + "]";
    return TextWidth.cut(template, width - TextWidth.of(suffix)) + suffix;
  }
}
