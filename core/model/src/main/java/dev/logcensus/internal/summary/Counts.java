package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.List;

/**
 * The exact part of a {@link Summary}: how much was logged, how much of that was shed (counted
 * without reading its text), and how much the rules ignored.
 */
final class Counts {
  /** Totals by type and level. They include shed events but not ignored ones. */
  Totals totals = Totals.byType();

  Totals shed = Totals.byLogger();
  long ignored;
  BytesMeaning bytesMeaning;

  /** Whether some events come from a snapshot of format 1, whose rows were made differently. */
  boolean hasFormat1Rows;

  Counts(BytesMeaning bytesMeaning) {
    this.bytesMeaning = bytesMeaning;
  }

  /**
   * Adds atomically with respect to an Error: no method is called after the first field is written.
   */
  void add(Counts other) {
    Totals bothTotals = totals.plus(other.totals);
    Totals bothShed = shed.plus(other.shed);
    long bothIgnored = Saturating.add(ignored, other.ignored);
    BytesMeaning bothMeanings =
        other.totals.isEmpty()
            ? bytesMeaning
            : totals.isEmpty() ? other.bytesMeaning : bytesMeaning.plus(other.bytesMeaning);
    totals = bothTotals;
    shed = bothShed;
    ignored = bothIgnored;
    bytesMeaning = bothMeanings;
    hasFormat1Rows |= other.hasFormat1Rows;
  }

  void writeTo(WireOutput out) {
    out.number(ignored);
    totals.writeTo(out);
    shed.writeTo(out);
  }

  void readFrom(WireInput in) throws WireFormatException {
    ignored = in.number();
    totals.readFrom(in);
    shed.readFrom(in);
  }

  void writeMeaningTo(WireOutput out) {
    out.number(bytesMeaning.ordinal());
    out.flag(hasFormat1Rows);
  }

  void readMeaningFrom(WireInput in) throws WireFormatException {
    bytesMeaning = in.oneOf(List.of(BytesMeaning.values()));
    hasFormat1Rows = in.flag();
  }
}
