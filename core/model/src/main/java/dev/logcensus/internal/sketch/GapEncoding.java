package dev.logcensus.internal.sketch;

import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;

/**
 * Stores ascending positions in a sparse table as the gaps between them. Callers pass -1 as the
 * position before the first.
 */
final class GapEncoding {
  private GapEncoding() {}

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
