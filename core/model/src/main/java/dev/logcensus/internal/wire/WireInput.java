package dev.logcensus.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.List;

/**
 * Reads the primitives of the snapshot format from untrusted bytes. Every size is checked before
 * the caller can allocate by it.
 */
public final class WireInput {
  private static final int MAX_TEXT_BYTES = 8192;

  private final ByteBuffer buffer;

  public WireInput(byte[] bytes) {
    buffer = ByteBuffer.wrap(bytes);
  }

  /** Reads a non-negative, variable-length number. */
  public long number() throws WireFormatException {
    long value = 0;
    for (int shift = 0; shift < 63; shift += 7) {
      need(1);
      byte next = buffer.get();
      value |= (next & 0x7fL) << shift;
      if (next >= 0) {
        return value;
      }
    }
    throw new WireFormatException("a number is out of range");
  }

  /**
   * Reads how many of {@code what} follow: at most {@code limit}, and no more than there are bytes
   * left.
   */
  public int count(String what, int limit) throws WireFormatException {
    long count = number();
    if (count > limit) {
      throw new WireFormatException(count + " " + what + " where the limit is " + limit);
    }
    need((int) count);
    return (int) count;
  }

  /** Reads an index, and returns the choice at that index. */
  public <T> T oneOf(List<T> choices) throws WireFormatException {
    long index = number();
    if (index >= choices.size()) {
      throw new WireFormatException("choice " + index + " where there are " + choices.size());
    }
    return choices.get((int) index);
  }

  public long fixed() throws WireFormatException {
    need(Long.BYTES);
    return buffer.getLong();
  }

  /** Reads a floating-point number, which must be finite. */
  public double real() throws WireFormatException {
    double value = Double.longBitsToDouble(fixed());
    if (!Double.isFinite(value)) {
      throw new WireFormatException("a number is not finite");
    }
    return value;
  }

  public boolean flag() throws WireFormatException {
    return number() != 0;
  }

  public byte[] bytes(String what, int limit) throws WireFormatException {
    byte[] value = new byte[count(what, limit)];
    buffer.get(value);
    return value;
  }

  public String text() throws WireFormatException {
    return new String(bytes("bytes of text", MAX_TEXT_BYTES), UTF_8);
  }

  public boolean isAtEnd() {
    return !buffer.hasRemaining();
  }

  /** Fails if anything is left of {@code what}. */
  public void requireEnd(String what) throws WireFormatException {
    if (!isAtEnd()) {
      throw new WireFormatException("there is data after the end of " + what);
    }
  }

  private void need(int bytes) throws WireFormatException {
    if (buffer.remaining() < bytes) {
      throw new WireFormatException("the data ends early");
    }
  }
}
