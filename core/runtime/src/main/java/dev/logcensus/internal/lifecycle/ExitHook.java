package dev.logcensus.internal.lifecycle;

import static java.util.stream.Collectors.toSet;

import dev.logcensus.internal.aggregate.CodeReader;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.storage.SnapshotWriter;
import dev.logcensus.internal.threads.DaemonThreads;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Writes the totals of the rate limits and the last snapshot at exit. It is registered only while
 * there are limits or snapshots, since a hook keeps its class loader alive.
 */
final class ExitHook {
  /* Hooks run side by side, and the JDK says neither which threads they are nor when they are done.
   * Writing at once would lose all that a graceful shutdown logs (two of the seven events in ExitIT).
   * Waiting for every thread would add two seconds to each exit of a server. So we wait only for
   * threads that were not running half a second ago, as is true of every hook. */

  private static final long HOOKS_START_MILLIS = 300;
  private static final long POLL_MILLIS = 5;
  private static final long OTHER_HOOKS_MILLIS = 2000;
  private static final long DISK_MILLIS = 3000;

  /**
   * A thread with one of these classes on its stack is a pool's worker, or is itself waiting for
   * the hooks.
   */
  private static final Set<String> NOT_A_HOOK =
      Set.of(
          "java.lang.Shutdown",
          "java.util.TimerThread",
          "java.util.concurrent.ThreadPoolExecutor$Worker");

  private final SnapshotWriter snapshots;
  private final StatementControl control;
  private final CodeReader code;
  private @Nullable Thread hook;

  /** Identity hashes, since holding the threads would keep their context class loaders alive. */
  private volatile Set<Integer> runningBefore = Set.of();

  ExitHook(Engine engine) {
    this.snapshots = engine.storage().snapshots();
    this.control = engine.control();
    this.code = engine.code();
  }

  /**
   * Registers or removes the hook. Call it about twice a second while {@code wanted}, and never
   * from two threads at once.
   */
  void setWanted(boolean wanted) {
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
      snapshots.writeEverySecond();
    }
  }

  private void onExit() {
    control.writeTotals();
    if (snapshots.isActive()) {
      writeLastSnapshot();
    }
  }

  private void writeLastSnapshot() {
    Set<Integer> before = runningBefore;
    long start = System.nanoTime();
    while (!haveAllHooksStarted()
        && System.nanoTime() - start < TimeUnit.MILLISECONDS.toNanos(HOOKS_START_MILLIS)) {
      LockSupport.parkNanos(TimeUnit.MILLISECONDS.toNanos(POLL_MILLIS));
    }
    List<Thread> others =
        userThreads()
            .filter(thread -> !before.contains(System.identityHashCode(thread)))
            .filter(ExitHook::mayBeHook)
            .toList();
    if (!others.isEmpty()) {
      // Flush now as well, because one of the other hooks may halt the JVM.
      snapshots.flush(1);
      others.forEach(
          other ->
              DaemonThreads.join(
                  other, OTHER_HOOKS_MILLIS - (System.nanoTime() - start) / 1_000_000));
    }
    code.finish();
    snapshots.writeEverySecond();
    snapshots.flush(DISK_MILLIS);
  }

  /** The thread that ends the JVM starts every hook, and then waits for them. */
  private static boolean haveAllHooksStarted() {
    return allThreads()
        .filter(thread -> thread.getState() == Thread.State.WAITING)
        .flatMap(thread -> Arrays.stream(thread.getStackTrace()))
        .anyMatch(frame -> frame.getClassName().equals("java.lang.ApplicationShutdownHooks"));
  }

  private static boolean mayBeHook(Thread thread) {
    return Arrays.stream(thread.getStackTrace())
        .noneMatch(frame -> NOT_A_HOOK.contains(frame.getClassName()));
  }

  private static Stream<Thread> userThreads() {
    return allThreads().filter(thread -> !thread.isDaemon());
  }

  private static Stream<Thread> allThreads() {
    ThreadGroup root = DaemonThreads.rootGroup();
    Thread[] threads = new Thread[root.activeCount() + 16];
    return Arrays.stream(threads, 0, root.enumerate(threads));
  }
}
