package dev.logcensus.internal.readers;

/**
 * Marks the text of an event that the agent has already counted before a bridge passes it to
 * another logging framework, so that it is not counted again there.
 */
public final class BridgedEvents {
  /** The text's length and identity hash. Holding the text itself would keep it alive. */
  private static final ThreadLocal<int[]> MARK = ThreadLocal.withInitial(() -> new int[] {-1, 0});

  /** Spares a JVM without bridges the thread-local. A thread needs to see only its own write. */
  private static boolean inUse;

  private BridgedEvents() {}

  /** Returns equal text, which the far side will not count. */
  public static String markCounted(String text) {
    // Unlike a constant, a copy cannot come again in another call, should the far side drop this.
    String copy = new String(text);
    inUse = true;
    int[] mark = MARK.get();
    mark[0] = copy.length();
    mark[1] = System.identityHashCode(copy);
    return copy;
  }

  /** Whether this is the marked text. It is so only once. */
  public static boolean wasCounted(String text) {
    boolean isMarked = isMarked(text);
    if (isMarked) {
      MARK.get()[0] = -1;
    }
    return isMarked;
  }

  /** The same, but the mark stays. Such an event was put to its limit before it crossed. */
  public static boolean isMarked(String text) {
    if (!inUse) {
      return false;
    }
    int[] mark = MARK.get();
    return mark[0] == text.length() && mark[1] == System.identityHashCode(text);
  }
}
