package dev.logcensus.internal.threads;

import java.security.AccessController;
import java.security.PrivilegedAction;
import java.util.Arrays;
import java.util.List;

/** Creates threads that keep neither the JVM nor their creator's class loader alive. */
public final class DaemonThreads {
  private DaemonThreads() {}

  /**
   * Creates a daemon thread that inherits no context class loader, thread-local, group or
   * protection domain.
   */
  public static Thread create(String name, Runnable body) {
    return create(() -> new Thread(rootGroup(), body, name, 0, false));
  }

  @SuppressWarnings("removal") // Up to Java 23 a thread retains its creator's domains.
  static Thread create(PrivilegedAction<Thread> constructor) {
    Thread thread = AccessController.doPrivileged(constructor);
    thread.setDaemon(true);
    thread.setContextClassLoader(null);
    return thread;
  }

  /**
   * Waits for the thread to end, but no longer than this. An interrupt ends the wait, and the flag
   * stays set.
   */
  public static void join(Thread thread, long millis) {
    try {
      if (millis > 0 && !thread.equals(Thread.currentThread())) {
        thread.join(millis);
      }
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  /** Returns the live threads of this name, whichever copy of this class made them. */
  public static List<Thread> named(String name) {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[2 * root.activeCount() + 16];
    return Arrays.stream(threads, 0, root.enumerate(threads, false))
        .filter(thread -> thread.getName().equals(name))
        .toList();
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
