package dev.logcensus.internal.capture;

import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.statement.Level;
import java.lang.ref.WeakReference;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Carries an event's counter from its limit, which is asked before the write, to its count after
 * the write. A thread has room for one, so an event that logs another meanwhile is found a second
 * time.
 */
final class CarriedAnswer {
  private static final int KEY = 0;
  private static final int COUNTER = 1;

  /** The bits of a key that hold the length of the text. */
  private static final long ANY_TEXT = 0xffff_fff8L;

  /** It holds only the JDK's types and a weak reference, so no thread keeps our classes alive. */
  private static final ThreadLocal<@Nullable Object[]> STATE =
      ThreadLocal.withInitial(() -> new Object[] {new long[1], null});

  private CarriedAnswer() {}

  static void put(String logger, Level level, String format, @Nullable Counter counter) {
    @Nullable Object[] state = STATE.get();
    Object reference = counter == null ? null : counter.weakly();
    if (state[COUNTER] != reference) {
      state[COUNTER] = reference;
    }
    keyIn(state)[0] = keyOf(logger, level, format);
  }

  static boolean isFor(String logger, Level level, String format) {
    return matches(keyIn(STATE.get())[0], keyOf(logger, level, format));
  }

  /** Has the last answer hold for the next event of its logger and level, whatever the text. */
  static void forAnyText() {
    keyIn(STATE.get())[0] |= ANY_TEXT;
  }

  static boolean isForAnyText(String logger, Level level) {
    return keyIn(STATE.get())[0] == (keyOf(logger, level, "") | ANY_TEXT);
  }

  static void forget() {
    keyIn(STATE.get())[0] = 0;
  }

  /** Returns the counter, once. Null if the last answer on this thread was for another event. */
  static @Nullable Counter take(String logger, Level level, String format) {
    @Nullable Object[] state = STATE.get();
    long[] key = keyIn(state);
    if (!matches(key[0], keyOf(logger, level, format))) {
      return null;
    }
    key[0] = 0;
    return state[COUNTER] instanceof WeakReference<?> reference ? (Counter) reference.get() : null;
  }

  private static long[] keyIn(@Nullable Object[] state) {
    return (long[]) Objects.requireNonNull(state[KEY]);
  }

  private static boolean matches(long kept, long key) {
    return kept == key || kept == (key | ANY_TEXT);
  }

  /** Never 0. */
  private static long keyOf(String logger, Level level, String format) {
    return ((long) logger.hashCode() << Integer.SIZE) + 8L * format.length() + level.ordinal() + 1;
  }
}
