package dev.logcensus.internal.summary;

import dev.logcensus.internal.sketch.Saturating;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.util.List;

/** The exact part of a summary: how much was logged, shed and ignored, and what that measures. */
final class Counts {
  /** By type and level: shed events included, ignored ones not. */
  Totals totals = Totals.byType();

  Totals shed = Totals.byLogger();
  long ignored;
  BytesMeaning bytesMeaning;

  /** Whether some events come from a snapshot of format 1, whose rows were made differently. */
  boolean hasFormat1Rows;

  Counts(BytesMeaning bytesMeaning) {
    this.bytesMeaning = bytesMeaning;
  }

  /** All or nothing: no call comes after the first store. */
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
