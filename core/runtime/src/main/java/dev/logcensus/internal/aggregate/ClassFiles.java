package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.code.ClassSource;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Reads class files and bundles through the application's class loaders, and notices when those are
 * slow. One thread reads, and any may ask {@link #isSlow}.
 */
final class ClassFiles {
  private static final long SLOW_NANOS = 500_000_000;

  /** A little more than the finder takes, so that it can tell that a file is too large. */
  private static final int MOST_BYTES = (1 << 20) + 1;

  private volatile boolean isReading;
  private volatile long readingSince;
  private volatile boolean wasSlow;

  /** Whether a loader is taking long over one file, or has in this round. */
  boolean isSlow() {
    return wasSlow || (isReading && System.nanoTime() - readingSince > SLOW_NANOS);
  }

  void endRound() {
    wasSlow = false;
  }

  ClassSource of(StackClasses stack) {
    return new ClassSource() {
      @Override
      public @Nullable InputStream open(String name) throws IOException {
        for (ClassLoader loader : stack.loadersOf(name)) {
          byte[] bytes = hasStopped(loader) ? null : read(loader, name);
          if (bytes != null) {
            return new ByteArrayInputStream(bytes);
          }
        }
        return null;
      }

      @Override
      public long id() {
        return stack.loaders().stream().mapToLong(System::identityHashCode).sum();
      }
    };
  }

  private byte @Nullable [] read(ClassLoader loader, String name) throws IOException {
    readingSince = System.nanoTime();
    isReading = true;
    try (InputStream in = loader.getResourceAsStream(name)) {
      // A loader gives null also for a file that it has and cannot open.
      if (in == null && loader.getResource(name) != null) {
        throw new IOException("cannot open " + name);
      }
      return in == null ? null : in.readNBytes(MOST_BYTES);
    } finally {
      wasSlow = isSlow();
      isReading = false;
    }
  }

  /**
   * Whether this is the loader of a web application that Tomcat has stopped. It would log a warning
   * if it were asked for a resource.
   */
  private static boolean hasStopped(ClassLoader loader) {
    if (!loader.getClass().getName().endsWith("WebappClassLoader")) {
      return false;
    }
    try {
      Object state = loader.getClass().getMethod("getStateName").invoke(loader);
      // A loader that is preparing to stop may have stopped by the time it is asked.
      return !Set.of("STARTING", "STARTED").contains(state);
    } catch (ReflectiveOperationException notTomcats) {
      return false;
    }
  }
}
