package dev.logcensus.internal.report;

import static dev.logcensus.internal.report.ReportText.number;
import static dev.logcensus.internal.report.ReportText.plural;
import static java.util.stream.Collectors.joining;

import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Breakdown;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Surges.Surge;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Formats estimates for people, each with its error. */
public final class EstimateText {
  private static final int VALUES = 5;

  private EstimateText() {}

  /** Returns a figure that lies between two bounds. */
  static String between(long least, long most) {
    return least == most ? number(least) : number(least) + " to " + number(most);
  }

  /** The margin is two standard errors, which holds 19 times in 20. */
  static String distinct(@Nullable DistinctCount count) {
    if (count == null) {
      return "unknown";
    }
    long margin = Math.round(2 * count.standardError() * (double) count.count());
    return (count.atLeast() ? "at least " : "")
        + number(count.count())
        + (margin == 0 ? "" : " +/- " + number(margin));
  }

  static String breakdown(Breakdown breakdown) {
    String values =
        breakdown.values().stream()
            .limit(VALUES)
            .map(
                value ->
                    "%s %s (%s)"
                        .formatted(
                            value.value(),
                            percent((double) value.events() / Math.max(1, breakdown.events())),
                            between(value.events(), value.events() + value.error())))
            .collect(joining(", "));
    return (values.isEmpty() ? "no value stands out" : values)
        + (breakdown.values().size() > VALUES ? ", ..." : "")
        + (breakdown.atLeast() ? "; of " + plural(breakdown.events(), "event") + " examined" : "");
  }

  static String surge(Surge surge) {
    String rate = decimal(surge.rate()) + " a second";
    if (!surge.isSurging()) {
      return "%s, usually %s: no surge".formatted(rate, decimal(surge.baseline()));
    }
    // For a rare statement the factor is not against its own usual rate, but against a floor.
    boolean isRare = surge.factor() * surge.baseline() < 0.99 * surge.rate();
    String comparison =
        isRare
            ? "up from " + (surge.baseline() > 0 ? "almost none" : "none")
            : "%s times its usual %s".formatted(decimal(surge.factor()), decimal(surge.baseline()));
    return "surging since %s: %s, %s".formatted(time(surge.onsetMillis()), rate, comparison);
  }

  /** Returns enough to recognise a statement by, and to ask for its page. */
  static String statement(Statement statement) {
    return "%s  %-5s  %s  %s"
        .formatted(
            statement.hexId(),
            statement.level(),
            statement.logger(),
            ReportText.describe(statement));
  }

  /** Returns a line of a page. */
  static String labelled(String label, String text) {
    return "%-12s %s".formatted(label, text);
  }

  /** Labels the first of several lines of a page, and indents the rest to match. */
  public static List<String> labelled(String label, List<String> texts) {
    return IntStream.range(0, texts.size())
        .mapToObj(i -> labelled(i == 0 ? label : "", texts.get(i)))
        .toList();
  }

  static String time(long millis) {
    return Instant.ofEpochSecond(Math.floorDiv(millis, 1000)).toString();
  }

  static String percent(double share) {
    return decimal(100 * share) + "%";
  }

  static String decimal(double value) {
    String format = value >= 1e9 ? "%.1e" : value > 0 && value < 0.05 ? "%.1g" : "%,.1f";
    return String.format(Locale.ROOT, format, value);
  }
}
