package dev.logcensus.internal.threads;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.sketch.DistinctCounter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.lang.invoke.WrongMethodTypeException;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.concurrent.locks.LockSupport;

/**
 * Initializes classes before they are needed. A log call may have no stack left, and the heap may
 * be full by then. A class whose initializer fails is unusable for good, to the application too if
 * it is the JDK's.
 */
public final class Preload {
  /** Not a constant, since the agent's jar has these classes under another prefix. */
  private static final String INTERNAL = Preload.class.getPackageName().replace(".threads", ".");

  private static boolean hasRun;

  private Preload() {}

  /** For the classes that need a logging framework, and so are loaded with its hook or appender. */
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

  /** Initializes the census's own classes, and those of the JDK and the libraries that it needs. */
  public static synchronized void runOnce(Runnable rehearsal) {
    if (hasRun) {
      return;
    }
    for (String name : names()) {
      try {
        Class.forName(name);
      } catch (ClassNotFoundException | NoClassDefFoundError unused) {
        // This jar leaves out what nothing in it calls, or the runtime lacks JMX.
      }
    }
    // Java 25 was seen to load the last of these in the middle of a log call. Under an agent, it
    // prints an error if that thread has no stack left.
    classes(BitSet.class, LockSupport.class, WrongMethodTypeException.class);
    rehearsal.run();
    // Adding values until the counter leaves its exact mode runs the sketch library's initializers.
    DistinctCounter counter = new DistinctCounter();
    for (long value = 0; counter.isExact(); value++) {
      counter.add(value);
    }
    counter.estimate();
    hasRun = true;
  }

  /**
   * Returns the classes that have an initializer, as the build has listed them. It returns none if
   * the list was lost when the jar was repackaged.
   */
  static List<String> names() {
    try (InputStream list = Preload.class.getResourceAsStream("initializers.txt")) {
      return list == null
          ? List.of()
          : new String(list.readAllBytes(), UTF_8).lines().map(INTERNAL::concat).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
