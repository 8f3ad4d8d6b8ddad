package dev.logcensus.agent.weave;

import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the events that each thread is passing to appenders right now, and the most bytes that
 * were written for each. There are several when a filter, an argument or a bridge logs meanwhile.
 *
 * <p>A dispatch is an array of JDK values, so a thread keeps none of our classes alive, and advice
 * can end it without a method call, by clearing its first element.
 */
public final class Dispatches {
  private static final int EVENT = 0;
  private static final int SIZES = 1;
  private static final int INNER = 2;

  private static final int WRITTEN = 0;
  private static final int MESSAGE = 1;

  private static final ThreadLocal<@Nullable Object[]> OUTERMOST =
      ThreadLocal.withInitial(Dispatches::create);

  private Dispatches() {}

  /** Returns a new dispatch, or null if this event is being dispatched already. */
  public static @Nullable Object @Nullable [] begin(Object event) {
    @Nullable Object[] dispatch = OUTERMOST.get();
    while (dispatch[EVENT] != null) {
      if (dispatch[EVENT] == event) {
        return null;
      }
      if (!(dispatch[INNER] instanceof Object[] inner)) {
        dispatch[INNER] = create();
      } else {
        dispatch = inner;
      }
    }
    long[] sizes = sizesOf(dispatch);
    sizes[WRITTEN] = 0;
    sizes[MESSAGE] = 0;
    dispatch[EVENT] = event;
    return dispatch;
  }

  /** Whether this thread is handing this very event to appenders already. */
  public static boolean isDispatching(Object event) {
    for (Object next = OUTERMOST.get();
        next instanceof Object[] dispatch && dispatch[EVENT] != null;
        next = dispatch[INNER]) {
      if (dispatch[EVENT] == event) {
        return true;
      }
    }
    return false;
  }

  /** Notes what an appender wrote. Returns false if this thread is dispatching no event. */
  public static boolean noteWritten(long bytes) {
    return note(WRITTEN, bytes);
  }

  /** Notes the size of the bare message, which serves if no appender is seen to write. */
  public static void noteMessage(long bytes) {
    note(MESSAGE, bytes);
  }

  public static long written(@Nullable Object[] dispatch) {
    return sizesOf(dispatch)[WRITTEN];
  }

  public static long message(@Nullable Object[] dispatch) {
    return sizesOf(dispatch)[MESSAGE];
  }

  private static boolean note(int which, long bytes) {
    @Nullable Object[] dispatch = OUTERMOST.get();
    if (dispatch[EVENT] == null) {
      return false;
    }
    while (dispatch[INNER] instanceof Object[] inner && inner[EVENT] != null) {
      dispatch = inner;
    }
    long[] sizes = sizesOf(dispatch);
    sizes[which] = Math.max(sizes[which], bytes);
    return true;
  }

  private static long[] sizesOf(@Nullable Object[] dispatch) {
    return (long[]) Objects.requireNonNull(dispatch[SIZES]);
  }

  private static @Nullable Object[] create() {
    return new Object[] {null, new long[2], null};
  }
}
