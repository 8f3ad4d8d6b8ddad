package dev.logcensus.internal.readers;

import dev.logcensus.internal.text.TextSize;
import java.util.concurrent.atomic.AtomicLongArray;

/**
 * The size of the text that a JUL formatter last made of each format string. A record keeps no
 * text, so to size one ourselves would run each argument's {@code toString} once more.
 */
public final class FormattedSizes {
  private static final int CELLS = 2048;

  /** The format string's hash code above, the bytes below. */
  private static final AtomicLongArray SIZES = new AtomicLongArray(CELLS);

  private FormattedSizes() {}

  public static void note(String format, String text) {
    int hash = format.hashCode();
    long bytes = Math.min(TextSize.utf8(text), Integer.MAX_VALUE);
    SIZES.setOpaque(hash & (CELLS - 1), (long) hash << Integer.SIZE | bytes);
  }

  public static long last(String format, long otherwise) {
    int hash = format.hashCode();
    long cell = SIZES.getOpaque(hash & (CELLS - 1));
    return (int) (cell >> Integer.SIZE) == hash ? (int) cell : otherwise;
  }
}
