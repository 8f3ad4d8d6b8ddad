package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.cli.envelope.LogFormat;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * A buffer of a log's bytes that holds only whole events, so that threads can scan chunks
 * independently.
 *
 * @param bytes with room for {@link #PADDING} after {@code length}
 * @param logger stands in for events that name none
 * @param droppedBytes how much {@link LongLine} has taken out of the first line
 */
record Chunk(
    @SuppressWarnings("ArrayRecordComponent") byte[] bytes,
    int length,
    LogFormat format,
    String logger,
    long droppedBytes) {
  /** The size is fixed, since the result must not depend on the machine. */
  static final int SIZE = 2 << 20;

  /** Lines are read eight bytes at a time, and the last one gets a line feed. */
  static final int PADDING = 16;

  /** Of the lines of one message together, only this many bytes are examined. */
  static final int LONGEST_MESSAGE = 1 << 20;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Reads eight bytes at once, the first in the lowest bits. */
  static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  static byte[] newBuffer() {
    return new byte[SIZE + PADDING];
  }

  /** Returns the text of the line from {@code start} to its line feed at {@code end}. */
  static String line(byte[] bytes, int start, int end) {
    int stop = end;
    while (stop > start && bytes[stop - 1] == '\r') {
      stop--;
    }
    return new String(bytes, start, stop - start, UTF_8);
  }

  /** Returns the index of the next line feed, or {@code limit}. */
  static int lineEnd(byte[] bytes, int from, int limit) {
    int i = from;
    while (i < limit && bytes[i] != '\n') {
      i++;
    }
    return i;
  }

  /** Returns the index after the last line feed before {@code end}, or 0. */
  static int lineStart(byte[] bytes, int end) {
    int i = end;
    while (i > 0 && bytes[i - 1] != '\n') {
      i--;
    }
    return i;
  }
}
