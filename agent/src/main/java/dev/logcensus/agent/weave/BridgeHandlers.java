package dev.logcensus.agent.weave;

import dev.logcensus.internal.threads.Preload;
import java.util.logging.Handler;
import java.util.logging.LogRecord;
import java.util.logging.Logger;

/**
 * Decides which hook counts a java.util.logging record that a bridge handler passes on to another
 * framework. If only bridge handlers take it, the other framework counts it or drops it. If another
 * handler takes it too, it is written in any case, so it is counted here and marked so that the
 * other framework's hook skips it.
 */
public final class BridgeHandlers {
  /** Records counted here that have yet to reach their bridge: more than one only when nested. */
  private static final int PENDING = 8;

  private static volatile boolean loaded;

  private BridgeHandlers() {}

  /** See {@link Preload}. */
  public static void preload() {
    Preload.classes(State.class);
  }

  static void noteLoaded(String internalName) {
    if (isBridge(internalName)) {
      loaded = true;
    }
  }

  public static boolean isBridge(Handler handler) {
    return State.IS_BRIDGE.get(handler.getClass());
  }

  /**
   * Whether the record is for the hook of its own logger to count.
   *
   * @param isExported whether OpenTelemetry's agent takes it there, as another handler would
   */
  public static boolean claim(Logger logger, LogRecord event, boolean isExported) {
    if (!loaded) {
      return true;
    }
    boolean bridged = false;
    boolean written = isExported;
    for (Logger at = logger; at != null; at = at.getUseParentHandlers() ? at.getParent() : null) {
      for (Handler handler : at.getHandlers()) {
        if (isBridge(handler)) {
          bridged = true;
        } else {
          written |= handler.getLevel().intValue() <= event.getLevel().intValue();
        }
      }
    }
    if (bridged && written) {
      long[] pending = State.CLAIMED.get();
      System.arraycopy(pending, 0, pending, 1, PENDING - 1);
      pending[0] = mark(event);
    }
    return written || !bridged;
  }

  /** Whether a record that has reached a bridge was claimed. Forgets it, and any nested in it. */
  public static boolean wasClaimed(LogRecord event) {
    long[] pending = State.CLAIMED.get();
    for (int i = 0; i < PENDING; i++) {
      if (pending[i] == mark(event)) {
        for (int to = 0, from = i + 1; to < PENDING; to++, from++) {
          pending[to] = from < PENDING ? pending[from] : 0;
        }
        return true;
      }
    }
    return false;
  }

  /** Returns a record's mark. It is never zero, which stands for an empty slot. */
  private static long mark(LogRecord event) {
    return event.getSequenceNumber() << 1 | 1;
  }

  static boolean isBridge(String internalName) {
    return internalName.equals(Target.SLF4J_HANDLER) || internalName.equals(Target.LOG4J_HANDLER);
  }

  /**
   * This state is in a class of its own so that the weaver, which must load nothing while it
   * transforms a class, does not initialize it.
   */
  private static final class State {
    static final ThreadLocal<long[]> CLAIMED = ThreadLocal.withInitial(() -> new long[PENDING]);

    static final ClassValue<Boolean> IS_BRIDGE =
        new ClassValue<>() {
          @Override
          protected Boolean computeValue(Class<?> type) {
            Class<?> parent = type.getSuperclass();
            return BridgeHandlers.isBridge(type.getName().replace('.', '/'))
                || (parent != null && get(parent));
          }
        };
  }
}
