package dev.logcensus.internal.capture;

import dev.logcensus.internal.base.Faults;
import java.lang.invoke.WrongMethodTypeException;
import java.util.BitSet;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.concurrent.locks.LockSupport;

/**
 * Initializes classes before any log call needs them. That call may have no stack left, and a class
 * whose initializer fails is unusable for good, to the application too if it is the JDK's.
 */
public final class Preload {
  private Preload() {}

  public static void classes(Class<?>... types) {
    for (Class<?> type : types) {
      try {
        // Naming the JDK's loader, null, would need a permission under a security manager.
        Class.forName(
            type.getName(),
            true,
            Objects.requireNonNullElse(type.getClassLoader(), Preload.class.getClassLoader()));
      } catch (ClassNotFoundException e) {
        throw new IllegalStateException(e);
      }
    }
  }

  static void capture() {
    classes(
        Counter.class,
        ContextPages.Page.class,
        HostCalls.class,
        WordHash.class,
        BitSet.class,
        ThreadLocalRandom.class,
        LockSupport.class,
        // Java 25 was seen to load this in the middle of a log call. Under an agent, it prints an
        // error if that thread has no stack left.
        WrongMethodTypeException.class);
    // These have the JDK initialize classes of its own.
    new Faults().add(new Throwable());
    CallStack.ofCaller(Preload.class);
    new CauseCache().of("", new Throwable());
  }
}
