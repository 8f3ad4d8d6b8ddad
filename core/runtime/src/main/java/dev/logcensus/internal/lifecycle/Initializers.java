package dev.logcensus.internal.lifecycle;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.sketch.DistinctCounter;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.List;

/**
 * Runs the census's static initializers as it starts. Otherwise the first use of a class may come
 * when the heap is full, and an initializer that fails leaves its class unusable until the JVM
 * ends: one such failure is enough to leave all built text unexamined. The classes of the JDK are
 * not covered.
 *
 * <p>The build lists the classes that have an initializer in {@code initializers.txt}.
 */
final class Initializers {
  /** Not a constant, since the agent's jar has these classes under another prefix. */
  private static final String INTERNAL =
      Initializers.class.getPackageName().replace(".lifecycle", ".");

  private static boolean hasRun;

  private Initializers() {}

  static synchronized void runOnce() {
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
    // Adding values until the counter leaves its exact mode runs the sketch library's initializers.
    DistinctCounter counter = new DistinctCounter();
    for (long value = 0; counter.isExact(); value++) {
      counter.add(value);
    }
    counter.estimate();
    hasRun = true;
  }

  /** Returns the listed class names, or none if the list was lost when the jar was repackaged. */
  static List<String> names() {
    try (InputStream list = Initializers.class.getResourceAsStream("initializers.txt")) {
      return list == null
          ? List.of()
          : new String(list.readAllBytes(), UTF_8).lines().map(INTERNAL::concat).toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
