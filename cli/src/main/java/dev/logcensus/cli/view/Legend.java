package dev.logcensus.cli.view;

import static dev.logcensus.internal.report.ReportText.number;
import static java.util.stream.Collectors.joining;

import dev.logcensus.internal.report.DetailsText;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.summary.Totals;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;

/** Explains those words of a ranking's table that a newcomer cannot know. */
record Legend(RankingView ranking, ColumnLayout layout) {
  private static final int TYPES = 6;

  List<String> sentences() {
    List<String> sentences = new ArrayList<>();
    if (ranking.orderLabel().equals(Order.WEIGHT.label())) {
      weights().ifPresent(sentences::add);
    }
    if (layout.has(Columns.SURGE)) {
      sentences.add("SURGE is a statement's rate now, as a multiple of its usual rate.");
    }
    List<String> distinct =
        ranking.distinctNames().stream().map(Columns::headingOf).filter(layout::has).toList();
    if (!distinct.isEmpty()) {
      sentences.add(
          Printable.of(String.join(", ", distinct))
              + ": distinct values (~ estimated, + at least, ? none seen).");
    }
    if (layout.has(ReportText.UNDERCOUNT)) {
      sentences.add(
          "%s is the most by which a row's true %s may be higher."
              .formatted(ReportText.UNDERCOUNT, ranking.shareLabel()));
    }
    DetailsText.unidentified(ranking.report().summary()).ifPresent(sentences::add);
    return sentences;
  }

  /** The weight of one event of each listed type. Empty if weight is just the number of events. */
  private Optional<String> weights() {
    Totals totals = ranking.report().summary().totals();
    Comparator<String> heaviestFirst = Comparator.comparingLong(type -> -weightOfOne(totals, type));
    String each =
        totals.names().stream()
            .sorted(heaviestFirst)
            .limit(TYPES)
            .map(type -> Printable.of(type) + " " + describeWeight(totals, type))
            .collect(joining(", ", "", totals.names().size() > TYPES ? " and so on." : "."));
    return totals.sum().weight() == totals.sum().events()
        ? Optional.empty()
        : Optional.of("Weight scores each event by its type: " + each);
  }

  /** After a change of the rules, a type's events have several weights. */
  private static String describeWeight(Totals totals, String type) {
    long one = weightOfOne(totals, type);
    return number(one)
        + (one * totals.of(type).events() == totals.of(type).weight() ? "" : " on average");
  }

  private static long weightOfOne(Totals totals, String type) {
    return totals.of(type).weight() / Math.max(1, totals.of(type).events());
  }
}
