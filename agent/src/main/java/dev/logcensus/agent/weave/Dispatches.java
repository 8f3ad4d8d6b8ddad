package dev.logcensus.agent.weave;

import dev.logcensus.internal.destination.Destinations;
import dev.logcensus.internal.destination.Writes;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Tracks the events that each thread is passing to appenders right now, and the {@link Writes} of
 * each. There are several when a filter, an argument or a bridge logs meanwhile.
 *
 * <p>A dispatch is an array of JDK values, so a thread keeps none of our classes alive, and advice
 * can end it without a method call, by clearing its first element.
 */
public final class Dispatches {
  private static final int EVENT = 0;
  private static final int WRITES = 1;
  private static final int INNER = 2;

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
    Writes.clear(writesOf(dispatch));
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

  /** Returns the dispatch that this thread began last. Null if it is dispatching no event. */
  public static @Nullable Object @Nullable [] current() {
    @Nullable Object[] dispatch = OUTERMOST.get();
    if (dispatch[EVENT] == null) {
      return null;
    }
    while (dispatch[INNER] instanceof Object[] inner && inner[EVENT] != null) {
      dispatch = inner;
    }
    return dispatch;
  }

  public static Object eventOf(@Nullable Object[] dispatch) {
    return Objects.requireNonNull(dispatch[EVENT]);
  }

  /** Ends a dispatch whose event is counted by the one around it, and hands its writes to that. */
  public static void handOutward(@Nullable Object[] dispatch, Destinations destinations) {
    dispatch[EVENT] = null;
    long[] own = writesOf(dispatch);
    @Nullable Object[] outer = current();
    for (int i = 0; outer != null && i < Writes.count(own); i++) {
      Writes.add(
          writesOf(outer),
          destinations.of(own, i),
          Writes.bytes(own, i),
          Writes.traceBytes(own, i));
    }
  }

  public static long[] writesOf(@Nullable Object[] dispatch) {
    return (long[]) Objects.requireNonNull(dispatch[WRITES]);
  }

  private static @Nullable Object[] create() {
    return new Object[] {null, Writes.create(), null};
  }
}
