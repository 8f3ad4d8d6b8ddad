package dev.logcensus.internal.wire;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.BiConsumer;

/**
 * Writes the primitives of the snapshot format to a growing buffer. {@link WireInput} reads them.
 */
public final class WireOutput {
  private ByteBuffer buffer = ByteBuffer.allocate(4096);

  /** Writes a non-negative number, seven bits to a byte, lowest first. */
  public void number(long value) {
    reserve(10);
    long rest = value;
    for (; (rest & ~0x7fL) != 0; rest >>>= 7) {
      buffer.put((byte) (rest | 0x80));
    }
    buffer.put((byte) rest);
  }

  /**
   * Writes eight bytes, big-endian. This is for hashes, which a variable-length form would not
   * shorten.
   */
  public void fixed(long value) {
    reserve(Long.BYTES);
    buffer.putLong(value);
  }

  public void real(double value) {
    fixed(Double.doubleToLongBits(value));
  }

  public void flag(boolean value) {
    number(value ? 1 : 0);
  }

  public void bytes(byte[] value) {
    number(value.length);
    reserve(value.length);
    buffer.put(value);
  }

  public void text(String value) {
    bytes(value.getBytes(UTF_8));
  }

  /** Writes the number of entries, then each key and value, in the order of the keys. */
  public <K extends Comparable<K>, V> void map(
      Map<K, V> entries, BiConsumer<WireOutput, K> key, BiConsumer<WireOutput, V> value) {
    number(entries.size());
    new TreeMap<>(entries)
        .forEach(
            (nextKey, nextValue) -> {
              key.accept(this, nextKey);
              value.accept(this, nextValue);
            });
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(buffer.array(), buffer.position());
  }

  private void reserve(int bytes) {
    if (buffer.remaining() < bytes) {
      buffer = ByteBuffer.allocate(2 * (buffer.position() + bytes)).put(buffer.flip());
    }
  }
}
