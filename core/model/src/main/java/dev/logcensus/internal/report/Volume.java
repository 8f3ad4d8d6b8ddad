package dev.logcensus.internal.report;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;

/**
 * An amount of logging, and how much of it never reached the log.
 *
 * @param unwritten the events that were suppressed, or whose statement no appender writes
 */
public record Volume(Figures counted, long unwritten, Suppressed suppressed) {
  /** Returns a volume that was written in full. */
  public static Volume of(Figures counted) {
    return new Volume(counted, 0, Suppressed.NONE);
  }

  public static Volume of(Row row, Summary summary) {
    Figures counted = row.counted();
    Suppressed suppressed = summary.suppressions().of(row.statement());
    boolean isUnwritten = counted.bytes() == 0 && summary.bytesMeaning() != BytesMeaning.MESSAGE;
    return new Volume(counted, isUnwritten ? counted.events() : suppressed.events(), suppressed);
  }

  public static Volume total(Summary summary) {
    Volume listed =
        summary.rows().stream().map(row -> of(row, summary)).reduce(of(Figures.ZERO), Volume::plus);
    Suppressed all = summary.suppressions().total();
    return new Volume(
        summary.totals().sum(),
        Saturating.add(listed.unwritten, all.minus(listed.suppressed).events()),
        all);
  }

  public long writtenEvents() {
    return Math.max(0, counted.events() - unwritten);
  }

  public Volume plus(Volume other) {
    return new Volume(
        counted.plus(other.counted),
        Saturating.add(unwritten, other.unwritten),
        suppressed.plus(other.suppressed));
  }

  /** Returns the difference, or 0 where {@code other} is larger. */
  public Volume minus(Volume other) {
    return new Volume(
        counted.minus(other.counted),
        Math.max(0, unwritten - other.unwritten),
        suppressed.minus(other.suppressed));
  }
}
