package dev.logcensus.internal.readers;

import org.jspecify.annotations.Nullable;

/**
 * Carries a format string across a bridge that hands only finished text to the next framework.
 *
 * <p>The agent leaves a note when a bridge has made its text, and the far side's reader takes the
 * note if that very String instance arrives. So what the far side drops is not counted, and what a
 * {@code toString} logs on the way stays an event of its own.
 */
public final class BridgedFormats {
  /** In place of a format string, for an event that was counted before the bridge. */
  private static final String COUNTED = new String(new char[0]);

  // JDK values only, so that no thread keeps our class loader alive; and never the text itself.
  private static final ThreadLocal<@Nullable String> FORMAT = new ThreadLocal<>();
  private static final ThreadLocal<int[]> TEXT = ThreadLocal.withInitial(() -> new int[2]);

  /** Spares a JVM without bridges the thread-local. A thread needs to see only its own write. */
  private static boolean inUse;

  private BridgedFormats() {}

  /** Notes that this thread made {@code text} from {@code format}. */
  @SuppressWarnings("ReferenceEquality") // text that passes unchanged keeps an earlier note
  public static void madeFrom(@Nullable String format, String text) {
    if (format != null
        && format != text
        && !format.isEmpty()
        && !Arguments.isLonePlaceholder(format)) {
      note(format, text);
    }
  }

  /** Returns equal text, which the far side will not count again. */
  public static String counted(String text) {
    // Unlike a constant, a copy cannot come again in another call, should the far side drop this.
    String copy = new String(text);
    note(COUNTED, copy);
    return copy;
  }

  /**
   * The format string of which a bridge made {@code text}, or else the text itself. Null if the
   * event was counted before the bridge.
   */
  @SuppressWarnings("ReferenceEquality")
  public static @Nullable String formatOf(String text) {
    String original = inUse ? take(text) : null;
    return original == null ? text : original == COUNTED ? null : original;
  }

  private static void note(String format, String text) {
    if (!inUse) {
      inUse = true;
    }
    int[] mark = TEXT.get();
    mark[0] = text.length();
    mark[1] = System.identityHashCode(text);
    FORMAT.set(format);
  }

  private static @Nullable String take(String text) {
    String format = FORMAT.get();
    if (format == null) {
      return null;
    }
    int[] mark = TEXT.get();
    if (mark[0] != text.length() || mark[1] != System.identityHashCode(text)) {
      return null;
    }
    FORMAT.set(null);
    return format;
  }
}
