package dev.logcensus.internal.report;

import static java.util.Comparator.comparing;

import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.text.Labels;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** What a report is ranked by. */
public enum Order {
  WEIGHT(Measure.WEIGHT),
  EVENTS(Measure.EVENTS),
  BYTES(Measure.BYTES),
  /** The current rate against the statement's own baseline. */
  SURGE(Measure.EVENTS);

  private static final Surge NO_SURGE = new Surge(0, 0, 0, 0);

  private final Measure measure;

  Order(Measure measure) {
    this.measure = measure;
  }

  /**
   * Reads a label, ignoring case.
   *
   * @throws IllegalArgumentException if it is unknown; the message lists the valid labels
   */
  public static Order parse(String label) {
    return Labels.parse("by", label, List.of(values()), Order::label);
  }

  public String label() {
    return name().toLowerCase(Locale.ROOT);
  }

  /** Returns the measure in which shares and errors are given. */
  public Measure measure() {
    return measure;
  }

  /** Orders rows by rank. Ties go to the more severe, then by id, so that all readers agree. */
  Comparator<Row> comparator(Summary summary) {
    Comparator<Row> byFigure =
        Comparator.<Row>comparingLong(row -> row.likely().get(measure))
            .thenComparing(row -> row.statement().level())
            .thenComparingLong(row -> row.statement().id());
    Comparator<Row> bySurge =
        comparing(
            row -> summary.surges().of(row.statement().id()).orElse(NO_SURGE), Surge.BY_STRENGTH);
    return (this == SURGE ? bySurge.thenComparing(byFigure) : byFigure).reversed();
  }
}
