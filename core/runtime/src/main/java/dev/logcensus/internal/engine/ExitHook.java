package dev.logcensus.internal.engine;

import static java.util.stream.Collectors.toSet;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Writes the last snapshot at exit. Registered only while needed, since it pins our loader. */
final class ExitHook {
  /* Hooks run side by side, and the JDK says neither which they are nor when they are done. But they
   * are threads that were not running a moment ago, so we wait a little for those. */

  private static final long HOOKS_START_MILLIS = 20;
  private static final long OTHER_HOOKS_MILLIS = 2000;
  private static final long DISK_MILLIS = 3000;

  /** A thread that runs code of these is a pool's worker, or is itself waiting for the hooks. */
  private static final Set<String> NO_HOOK =
      Set.of(
          "java.lang.Shutdown",
          "java.util.TimerThread",
          "java.util.concurrent.ThreadPoolExecutor$Worker");

  private final SnapshotWriter archivist;
  private @Nullable Thread hook;

  /** Hashes, since a thread would keep its context loader alive. */
  private volatile Set<Integer> runningBefore = Set.of();

  ExitHook(SnapshotWriter archivist) {
    this.archivist = archivist;
  }

  /** To be called about twice a second while {@code wanted}, and never by two threads at once. */
  void keep(boolean wanted) {
    try {
      if (wanted) {
        runningBefore = userThreads().map(System::identityHashCode).collect(toSet());
      }
      if (wanted && hook == null) {
        hook = DaemonThreads.create("logcensus-exit", this::onExit);
        Runtime.getRuntime().addShutdownHook(hook);
      } else if (!wanted && hook != null) {
        Thread registered = hook;
        hook = null;
        Runtime.getRuntime().removeShutdownHook(registered);
      }
    } catch (IllegalStateException exiting) {
      archivist.hurry();
    }
  }

  private void onExit() {
    Set<Integer> before = runningBefore;
    long start = System.nanoTime();
    LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(HOOKS_START_MILLIS));
    List<Thread> others =
        userThreads()
            .filter(thread -> !before.contains(System.identityHashCode(thread)))
            .filter(ExitHook::mayBeHook)
            .toList();
    if (!others.isEmpty()) {
      // One of them may halt the JVM.
      archivist.flush(1);
      others.forEach(
          other ->
              DaemonThreads.join(
                  other, OTHER_HOOKS_MILLIS - (System.nanoTime() - start) / 1_000_000));
    }
    archivist.hurry();
    archivist.flush(DISK_MILLIS);
  }

  private static boolean mayBeHook(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .noneMatch(frame -> NO_HOOK.contains(frame.getClassName()));
  }

  private static Stream<Thread> userThreads() {
    ThreadGroup root = DaemonThreads.rootGroup();
    Thread[] threads = new Thread[root.activeCount() + 16];
    return Arrays.stream(threads, 0, root.enumerate(threads)).filter(thread -> !thread.isDaemon());
  }
}
