package dev.logcensus.internal.engine;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.jmx.Backend;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.rules.RulesSource;
import java.lang.management.ManagementFactory;
import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.concurrent.CopyOnWriteArrayList;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/**
 * The one census of this class loader. Its thread runs and its MBeans are registered while it has
 * users. Its counts last as long as the class, so no reconfiguration loses any.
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

  /** How long the MBeans wait for a next user, since Logback configures after it has reset. */
  private static final long LINGER_MILLIS = 5000;

  /* Creating the platform's MBean server also fixes the choice of java.util.logging's LogManager,
   * which an application may still want to make in main. So we wait until somebody else has created
   * it, as any reader must, or until the application has been logging for a while. */
  private static final long EARLIEST_SERVER_MILLIS = 1000;
  private static final long SERVER_POLL_MILLIS = 20;

  private static final long LAST_WRITE_MILLIS = 3000;

  private static final Census INSTANCE = new Census();

  private final Ticker ticker = Ticker.SYSTEM;
  private final Engine engine = new Engine(ticker, this::wake);
  private final ExitHook exitHook = new ExitHook(engine.storage().archivist);
  private final List<User> users = new CopyOnWriteArrayList<>();
  private final Set<Runnable> observers = Collections.newSetFromMap(new WeakHashMap<>());
  private volatile @Nullable Worker worker;
  private @Nullable MBeanPublisher publisher;
  private @Nullable RulesSource source;
  private boolean serverAllowed = true;
  private long startedAt;
  private long leftAt;
  private long polledAt;

  private Census() {
    Initializers.run();
  }

  public static Census get() {
    return INSTANCE;
  }

  public Capture capture() {
    return engine.capture();
  }

  public Backend backend() {
    return engine;
  }

  /**
   * When this returns, the user's rules are in force or {@link Backend#rulesError} says why not.
   */
  public synchronized void join(User user) {
    users.add(user);
    // For good, since a reconfiguration comes from a stack that shows nothing of the application.
    serverAllowed &= user.allowsCreatingServer();
    chooseRules();
    if (worker == null) {
      startedAt = ticker.steadyMillis();
      Worker started = new Worker(this::work, engine.faults());
      started.start();
      worker = started;
      List.copyOf(observers).forEach(Runnable::run);
    }
    if (publisher != null) {
      user.published(publisher);
    }
    keepPublished();
    keepExitHook();
  }

  public boolean isRunning() {
    return worker != null;
  }

  /** Runs {@code observer} after each start and stop. It is held weakly, and must not throw. */
  public synchronized void observe(Runnable observer) {
    observers.add(observer);
  }

  /** After the last user, the thread and the MBeans stay some seconds, for a next one. */
  public synchronized void leave(User user) {
    users.remove(user);
    leftAt = ticker.steadyMillis();
    chooseRules();
  }

  /** Registers the MBeans now, if their server exists, and not at the thread's next round. */
  public void publishIfPossible() {
    keepPublished();
  }

  /** Ends the thread and unregisters the MBeans now, unless there are users. */
  public void stopIfUnused() {
    Worker stopping = stopIfUnusedFor(0);
    if (stopping != null) {
      stopping.awaitEnd();
      writeLastSnapshot();
    } else if (!isRunning()) { // An appender that stood by for the agent has linked records too.
      RecordCaches.flush();
    }
  }

  private synchronized @Nullable Worker stopIfUnusedFor(long millis) {
    Worker running = worker;
    if (running == null || !users.isEmpty() || ticker.steadyMillis() - leftAt < millis) {
      return null;
    }
    worker = null;
    running.stop();
    List.copyOf(observers).forEach(Runnable::run);
    if (publisher != null) {
      publisher.close();
      publisher = null;
    }
    return running;
  }

  private void writeLastSnapshot() {
    engine.storage().archivist.flush(LAST_WRITE_MILLIS);
    engine.storage().baseline.await(LAST_WRITE_MILLIS);
    synchronized (this) {
      if (worker == null) {
        exitHook.keep(false);
        RecordCaches.flush();
      }
    }
  }

  private synchronized void keepExitHook() {
    if (worker != null) {
      exitHook.keep(engine.storage().archivist.isActive());
    }
  }

  private void chooseRules() {
    RulesSource chosen = null;
    for (User user : users) {
      if (chosen == null || user.rules().isNamed()) {
        chosen = user.rules();
      }
    }
    if (chosen != null && !chosen.equals(source)) {
      source = chosen;
      engine.watch(chosen);
    }
  }

  private long work() {
    long pause = engine.work();
    long now = ticker.steadyMillis();
    if (now - polledAt >= Engine.POLL_MILLIS) {
      polledAt = now;
      users.forEach(User::poll);
      keepExitHook();
      if (stopIfUnusedFor(LINGER_MILLIS) != null) {
        writeLastSnapshot();
      }
    }
    return keepPublished() ? pause : Math.min(pause, SERVER_POLL_MILLIS);
  }

  /** Returns false while it is worth trying again soon. */
  private synchronized boolean keepPublished() {
    if (publisher != null) {
      publisher.followRules();
      return true;
    }
    boolean waited = ticker.steadyMillis() - startedAt >= EARLIEST_SERVER_MILLIS;
    boolean serverExists = !MBeanServerFactory.findMBeanServer(null).isEmpty();
    if (worker != null && (serverExists || (waited && mayCreateServer()))) {
      MBeanPublisher created =
          MBeanPublisher.publish(ManagementFactory.getPlatformMBeanServer(), engine);
      publisher = created;
      users.forEach(user -> user.published(created));
      return true;
    }
    return waited;
  }

  private boolean mayCreateServer() {
    return serverAllowed && engine.hasSeenEvents();
  }

  private void wake() {
    Worker running = worker;
    if (running != null) {
      running.wake();
    }
  }
}
