package dev.logcensus.internal.lifecycle;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.queries.CensusQueries;
import dev.logcensus.internal.queries.EngineQueries;
import dev.logcensus.internal.requests.Answers;
import dev.logcensus.internal.requests.RequestListener;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.threads.Preload;
import dev.logcensus.internal.threads.Worker;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import org.jspecify.annotations.Nullable;

/**
 * Starts and stops the one census of this class loader. Its thread runs and its MBeans are
 * registered while it has users, which are appenders or the agent. Its counts last as long as the
 * class, so no reconfiguration loses any.
 */
public final class Census {
  /** An appender or agent. */
  public interface User {
    /** Of several users, the last to join with a named source decides. */
    RulesSource rules();

    /** Runs on the census's thread about twice a second. */
    default void poll() {}

    /** False if the MBeans must wait for somebody else to create their server, however long. */
    default boolean allowsCreatingServer() {
      return true;
    }

    /** Runs once the census's MBeans are registered, for a user with some of its own. */
    default void published(MBeanPublisher publisher) {}
  }

  /** False on a runtime that was linked without JMX. The census then counts without MBeans. */
  public static final boolean HAS_JMX =
      ModuleLayer.boot().findModule("java.management").isPresent();

  /** What a user should be told when {@link #HAS_JMX} is false. */
  public static final String NO_JMX_WARNING =
      "is counting, but has no MBeans, because this Java runtime lacks the module java.management."
          + " Add it with --add-modules, to jlink or to java.";

  /** How long the census waits for a next user, since Logback resets before it configures. */
  private static final long LINGER_MILLIS = 5000;

  private static final long SERVER_POLL_MILLIS = 20;
  private static final long LAST_WRITE_MILLIS = 3000;

  private static final Census INSTANCE = new Census();

  private final Ticker ticker = Ticker.SYSTEM;
  private final Engine engine = new Engine(ticker, this::wake);
  private final CensusQueries queries = new EngineQueries(engine, this::isRunning);
  private final CensusUsers users = new CensusUsers(engine);
  private final @Nullable MBeanRegistrar mbeans =
      HAS_JMX ? new MBeanRegistrar(engine, users) : null;
  private final ExitHook exitHook = new ExitHook(engine);
  private final Observers observers = new Observers();
  private final Queue<Runnable> tasks = new ConcurrentLinkedQueue<>();
  private volatile @Nullable Worker worker;
  private long leftAt;
  private long polledAt;

  /** Does nothing that can fail: the appenders call {@link #get} from static initializers. */
  private Census() {}

  public static Census get() {
    return INSTANCE;
  }

  public Capture capture() {
    return engine.capture();
  }

  public Engine engine() {
    return engine;
  }

  public CensusQueries queries() {
    return queries;
  }

  /** These are notified after each start and stop. */
  public Observers observers() {
    return observers;
  }

  /**
   * Adds a user, and starts the census if it is the first. When this returns, the user's rules are
   * in force or {@link Engine#rulesError} says why not. When it throws, the user has not joined,
   * and no thread, MBean or exit hook is left on its account.
   */
  public void join(User user) {
    try {
      add(user);
    } catch (RuntimeException | Error failure) {
      try {
        leave(user);
        stopIfUnused();
      } catch (RuntimeException | Error another) {
        failure.addSuppressed(another);
      }
      throw failure;
    }
  }

  /** After the last user has left, the thread and the MBeans stay some seconds, for a next one. */
  public synchronized void leave(User user) {
    leftAt = ticker.steadyMillis();
    users.remove(user);
  }

  /** Ends the thread and unregisters the MBeans now, unless there are users. */
  public void stopIfUnused() {
    Worker stopping = stopIfUnusedFor(0);
    if (stopping != null) {
      stopping.awaitEnd();
    }
    if (!isRunning()) {
      finishStopping();
    }
  }

  /** Registers the MBeans now, if their server exists, and not at the thread's next round. */
  public synchronized void publishIfPossible() {
    if (mbeans != null && isRunning()) {
      mbeans.update();
    }
  }

  /** Has the census's thread run the task soon. The caller does not wait. */
  public void submit(Runnable task) {
    tasks.add(task);
    wake();
  }

  private boolean isRunning() {
    return worker != null;
  }

  private synchronized void add(User user) {
    Preload.runOnce(Rehearsal::run);
    users.add(user);
    if (worker == null) {
      RequestListener requests = new RequestListener(ticker);
      Answers answers =
          new Answers(engine, () -> engine.capture().destinations().problem(), engine::control);
      Worker started =
          new Worker(
              () -> Math.min(requests.poll(), work()),
              Answers.encoded(answers::to),
              engine.faults());
      started.start();
      worker = started;
      if (mbeans != null) {
        mbeans.censusStarted();
      }
      observers.notifyOfChange();
    }
    if (mbeans != null) {
      mbeans.userJoined(user);
    }
    updateExitHook();
  }

  /** Returns the worker if it was told to stop. */
  private synchronized @Nullable Worker stopIfUnusedFor(long millis) {
    Worker running = worker;
    if (running == null || !users.all().isEmpty() || ticker.steadyMillis() - leftAt < millis) {
      return null;
    }
    worker = null;
    running.stop();
    tasks.clear();
    observers.notifyOfChange();
    try {
      if (mbeans != null) {
        mbeans.unregister();
      }
    } catch (RuntimeException refused) {
      // The last snapshot must be written all the same.
      engine.faults().add(refused);
    }
    return running;
  }

  /** Writes the last snapshot, and lets go of what would keep this class loader alive. */
  private void finishStopping() {
    engine.control().endAll();
    engine.code().finish();
    engine.storage().snapshots().flush(LAST_WRITE_MILLIS);
    engine.storage().awaitBaseline(LAST_WRITE_MILLIS);
    synchronized (this) {
      if (!isRunning()) {
        exitHook.setWanted(false);
      }
    }
  }

  private synchronized void updateExitHook() {
    if (isRunning()) {
      exitHook.setWanted(engine.storage().snapshots().isActive() || engine.limiter().isActive());
    }
  }

  /** Runs one round of the census's thread, and returns the milliseconds until the next. */
  private long work() {
    for (Runnable task = tasks.poll(); task != null; task = tasks.poll()) {
      task.run();
    }
    long pause = engine.work();
    long now = ticker.steadyMillis();
    if (now - polledAt >= Engine.POLL_MILLIS) {
      polledAt = now;
      users.all().forEach(User::poll);
      updateExitHook();
      if (stopIfUnusedFor(LINGER_MILLIS) != null) {
        finishStopping();
      }
    }
    synchronized (this) {
      publishIfPossible();
      return mbeans != null && mbeans.isWaitingForServer()
          ? Math.min(pause, SERVER_POLL_MILLIS)
          : pause;
    }
  }

  private void wake() {
    Worker running = worker;
    if (running != null) {
      running.wake();
    }
  }
}
