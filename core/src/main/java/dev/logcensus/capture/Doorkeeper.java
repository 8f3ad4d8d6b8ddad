package dev.logcensus.capture;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Decides which strings deserve a counter: those that come again as the same instance, as constants
 * do and freshly built text does not. Any thread may ask; a race only delays an admission.
 */
final class Doorkeeper {
  /* The first identity hash of an object is a call into the JVM, which costs more than all else that
   * we do for built text. So it is taken only where some counter has the same logger and length,
   * and for one in eight of the rest. */
  private static final int SHAPES = 1 << 15;
  private static final int RECENT = 1 << 14;

  private final byte[] shapes = new byte[SHAPES];
  private final byte[] nextShapes = new byte[SHAPES];
  private final int[] recent = new int[RECENT];

  static int shape(String logger, String text) {
    return (logger.hashCode() + text.length()) & (SHAPES - 1);
  }

  boolean mayHaveCounter(int shape) {
    return shapes[shape] != 0;
  }

  boolean isWorthProbing(int shape) {
    return mayHaveCounter(shape) || (ThreadLocalRandom.current().nextInt() & 7) == 0;
  }

  /** Whether the string with this hash came by lately. */
  boolean cameBefore(int hash) {
    int at = hash & (RECENT - 1);
    boolean came = recent[at] == hash;
    recent[at] = hash;
    return came;
  }

  void admit(int shape) {
    if (shapes[shape] == 0) {
      shapes[shape] = 1;
    }
  }

  /** The summarizer names each counter that stays, then calls {@link #forgetOthers}. */
  void keep(Counter counter) {
    nextShapes[shape(counter.logger, counter.text)] = 1;
  }

  void forgetOthers() {
    if (!Arrays.equals(shapes, nextShapes)) {
      System.arraycopy(nextShapes, 0, shapes, 0, SHAPES);
    }
    Arrays.fill(nextShapes, (byte) 0);
  }
}
