package dev.logcensus.internal.report;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.summary.BytesMeaning;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;

/**
 * An amount of logging, and how much of it never reached the log.
 *
 * @param unwritten the events that were suppressed, or that no destination took
 * @param traceBytes the part of the bytes that is stack trace
 */
public record Volume(Figures counted, long unwritten, Suppressed suppressed, long traceBytes) {
  /** Returns a volume that was written in full. */
  public static Volume of(Figures counted) {
    return new Volume(counted, 0, Suppressed.NONE, 0);
  }

  public static Volume of(Row row, Summary summary) {
    Figures counted = row.counted();
    Suppressed suppressed = summary.suppressions().of(row.statement());
    Output output = summary.outputs().of(row.statement());
    boolean isUnwritten = counted.bytes() == 0 && summary.bytesMeaning() != BytesMeaning.MESSAGE;
    long unwritten = isUnwritten ? counted.events() : suppressed.events() + output.missed();
    return new Volume(
        counted,
        Math.max(0, unwritten),
        suppressed,
        Math.min(counted.bytes(), output.traceBytes()));
  }

  public static Volume total(Summary summary) {
    Volume listed = of(Figures.ZERO);
    long unlistedMissed = summary.outputs().total().missed();
    for (Row row : summary.rows()) {
      listed = listed.plus(of(row, summary));
      unlistedMissed -= summary.outputs().of(row.statement()).missed();
    }
    Suppressed all = summary.suppressions().total();
    long unlisted = Math.max(0, all.minus(listed.suppressed).events() + unlistedMissed);
    return new Volume(
        summary.totals().sum(),
        Saturating.add(listed.unwritten, unlisted),
        all,
        summary.outputs().total().traceBytes());
  }

  public long writtenEvents() {
    return Math.max(0, counted.events() - unwritten);
  }

  public Volume plus(Volume other) {
    return new Volume(
        counted.plus(other.counted),
        Saturating.add(unwritten, other.unwritten),
        suppressed.plus(other.suppressed),
        Saturating.add(traceBytes, other.traceBytes));
  }

  /** Returns the difference, or 0 where {@code other} is larger. */
  public Volume minus(Volume other) {
    return new Volume(
        counted.minus(other.counted),
        Math.max(0, unwritten - other.unwritten),
        suppressed.minus(other.suppressed),
        Math.max(0, traceBytes - other.traceBytes));
  }
}
