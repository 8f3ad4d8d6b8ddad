package dev.logcensus.internal.capture;

import java.util.Arrays;
import java.util.concurrent.ThreadLocalRandom;

/**
 * Decides which message strings get a counter: those that recur as the same instance, as constants
 * do and text built at run time does not. Any thread may ask; a race only delays an admission.
 */
final class CounterAdmission {
  /*
   * The first identity hash of an object is a call into the JVM, which costs about as much as all
   * the other work on a built message. So during a flood of built messages the hash is taken only
   * if some counter has the same logger and text length (its "shape"), and for one in eight of the
   * rest.
   */
  private static final int SHAPES = 1 << 15;
  private static final int RECENT = 1 << 14;

  private static final int MUCH_BUILT_IN_A_TICK = 20_000;

  private final byte[] shapes = new byte[SHAPES];
  private final byte[] nextShapes = new byte[SHAPES];
  private final int[] recent = new int[RECENT];
  private boolean muchIsBuilt;
  private long builtInTick;

  private static int shape(String logger, String text) {
    return (logger.hashCode() + text.length()) & (SHAPES - 1);
  }

  /** Whether to look for a counter of this text, which takes its identity hash. */
  boolean isWorthProbing(String logger, String text) {
    return !muchIsBuilt
        || shapes[shape(logger, text)] != 0
        || (ThreadLocalRandom.current().nextInt() & 7) == 0;
  }

  /** Whether a string with this identity hash was seen recently. */
  boolean cameBefore(int hash) {
    int at = hash & (RECENT - 1);
    boolean came = recent[at] == hash;
    recent[at] = hash;
    return came;
  }

  void admit(String logger, String text) {
    shapes[shape(logger, text)] = 1;
  }

  /**
   * The summarizer calls this for each counter that is not evicted, and then calls {@link
   * #endTick}.
   */
  void keep(Counter counter) {
    if (counter.firstEvent().match != null) {
      noteBuilt(counter.tickEvents);
    } else {
      nextShapes[shape(counter.logger, counter.text)] = 1;
    }
  }

  void noteBuilt(long events) {
    builtInTick += events;
  }

  void endTick() {
    muchIsBuilt = builtInTick >= MUCH_BUILT_IN_A_TICK;
    builtInTick = 0;
    if (!Arrays.equals(shapes, nextShapes)) {
      System.arraycopy(nextShapes, 0, shapes, 0, SHAPES);
    }
    Arrays.fill(nextShapes, (byte) 0);
  }
}
