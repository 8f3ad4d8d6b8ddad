package dev.logcensus.internal.destination;

import java.util.Arrays;

/**
 * Holds what the destinations wrote for one event until that event is counted, so that its
 * statement is looked up only once. The writes are kept in an array of longs, so that a thread
 * keeps none of our classes alive.
 */
public final class Writes {
  /** Further destinations of an event must be counted one by one. */
  private static final int CAPACITY = 8;

  private static final int COUNT = 0;
  private static final int MESSAGE_BYTES = 1;
  private static final int FIRST = 2;

  // The parts of each write.
  private static final int DESTINATION = 0;
  private static final int BYTES = 1;
  private static final int TRACE_BYTES = 2;
  private static final int STRIDE = 3;

  private Writes() {}

  public static long[] create() {
    return new long[placeOf(CAPACITY)];
  }

  /** Returns a single write, of an event without a stack trace. */
  public static long[] of(Destination destination, long bytes) {
    long[] writes = create();
    add(writes, destination, bytes, 0);
    return writes;
  }

  public static void clear(long[] writes) {
    writes[COUNT] = 0;
    writes[MESSAGE_BYTES] = 0;
  }

  /** Returns false if there is no room. Of two writes to one destination the larger is kept. */
  public static boolean add(long[] writes, Destination destination, long bytes, long traceBytes) {
    int write = find(writes, destination);
    if (write == CAPACITY) {
      return false;
    }
    if (write == count(writes) || bytes > bytes(writes, write)) {
      writes[placeOf(write) + DESTINATION] = destination.index;
      writes[placeOf(write) + BYTES] = bytes;
      writes[placeOf(write) + TRACE_BYTES] = traceBytes;
      writes[COUNT] = Math.max(writes[COUNT], write + 1);
    }
    return true;
  }

  public static boolean has(long[] writes, Destination destination) {
    return find(writes, destination) < count(writes);
  }

  /** Returns a copy to be read only. */
  public static long[] copy(long[] writes) {
    return Arrays.copyOf(writes, placeOf(count(writes)));
  }

  public static int count(long[] writes) {
    return (int) writes[COUNT];
  }

  public static long bytes(long[] writes, int write) {
    return writes[placeOf(write) + BYTES];
  }

  public static long traceBytes(long[] writes, int write) {
    return writes[placeOf(write) + TRACE_BYTES];
  }

  /** Whether there is more than the bytes of the first write. */
  public static boolean hasMore(long[] writes) {
    return count(writes) > 1 || (count(writes) == 1 && traceBytes(writes, 0) > 0);
  }

  /** Returns the size of the bare message, or 0 if nobody was seen to format it. */
  public static long messageBytes(long[] writes) {
    return writes[MESSAGE_BYTES];
  }

  public static void noteMessage(long[] writes, long bytes) {
    writes[MESSAGE_BYTES] = Math.max(writes[MESSAGE_BYTES], bytes);
  }

  static int destinationIndex(long[] writes, int write) {
    return (int) writes[placeOf(write) + DESTINATION];
  }

  /** Returns the destination's write, or else the number of writes. */
  private static int find(long[] writes, Destination destination) {
    int write = 0;
    while (write < count(writes) && destinationIndex(writes, write) != destination.index) {
      write++;
    }
    return write;
  }

  private static int placeOf(int write) {
    return FIRST + STRIDE * write;
  }
}
