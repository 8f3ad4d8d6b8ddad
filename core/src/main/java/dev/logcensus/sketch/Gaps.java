package dev.logcensus.sketch;

import dev.logcensus.wire.WireFormatException;
import dev.logcensus.wire.WireInput;
import dev.logcensus.wire.WireOutput;

/** Stores rising positions in a sparse table as the number skipped. Before the first comes -1. */
final class Gaps {
  private Gaps() {}

  static void writePosition(WireOutput out, int previous, int position) {
    out.number(position - previous - 1);
  }

  static int readPosition(WireInput in, int previous, int size) throws WireFormatException {
    long skipped = in.number();
    if (skipped >= size - previous - 1) {
      throw new WireFormatException("a position lies outside its table of " + size);
    }
    return previous + 1 + (int) skipped;
  }
}
