package dev.logcensus.agent;

/**
 * Checks that this thread has enough stack left to load and initialize classes. An initializer that
 * overflows the stack leaves its class unusable for good, and for the application too if it is a
 * JDK class.
 */
public final class StackCheck {
  /**
   * This many frames, of eight longs and a return address each, take at least 40 KB. Linking was
   * seen to take 27 KB.
   */
  private static final int FRAMES = 512;

  private StackCheck() {}

  /** Loads this class, and has it compiled: interpreted, it asks for most of a 256 KB stack. */
  static void prepare() {
    for (int i = 0; i < 32; i++) {
      descend(32, 1, 2, 3, 4, 5, 6, 7, 8);
    }
  }

  /** Throws StackOverflowError here, where it does no harm, if there is too little. */
  public static void require() {
    descend(FRAMES, 1, 2, 3, 4, 5, 6, 7, 8);
  }

  /**
   * Returns each value is new, and needed after the call, so that no compiler can leave it out of
   * the frame.
   */
  private static long descend(
      int left, long a, long b, long c, long d, long e, long f, long g, long h) {
    if (left == 0) {
      return a;
    }
    long below = descend(left - 1, a * b, b * c, c * d, d * e, e * f, f * g, g * h, h * a);
    return (((below * a + b) * c + d) * e + f) * g + h;
  }
}
