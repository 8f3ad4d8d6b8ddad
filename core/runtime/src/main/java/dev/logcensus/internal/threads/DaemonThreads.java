package dev.logcensus.internal.threads;

import java.security.AccessController;
import java.security.PrivilegedAction;

/** Creates threads that keep neither the JVM nor their creator's class loader alive. */
public final class DaemonThreads {
  private DaemonThreads() {}

  /**
   * Creates a daemon thread that inherits no context class loader, thread-local, group or
   * protection domain.
   */
  @SuppressWarnings("removal") // Up to Java 23 a thread retains its creator's domains.
  public static Thread create(String name, Runnable body) {
    PrivilegedAction<Thread> create = () -> new Thread(rootGroup(), body, name, 0, false);
    Thread thread = AccessController.doPrivileged(create);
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

  /** Whether a thread of this name is alive, whichever copy of this class made it. */
  public static boolean isRunning(String name) {
    ThreadGroup root = rootGroup();
    Thread[] threads = new Thread[root.activeCount() + 16];
    for (int i = root.enumerate(threads, false) - 1; i >= 0; i--) {
      if (threads[i].getName().equals(name)) {
        return true;
      }
    }
    return false;
  }

  public static ThreadGroup rootGroup() {
    ThreadGroup group = Thread.currentThread().getThreadGroup();
    while (group.getParent() != null) {
      group = group.getParent();
    }
    return group;
  }
}
