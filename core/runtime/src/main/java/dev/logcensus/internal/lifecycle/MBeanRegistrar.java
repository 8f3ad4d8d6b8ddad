package dev.logcensus.internal.lifecycle;

import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.jmx.Backend;
import dev.logcensus.internal.jmx.EngineBackend;
import dev.logcensus.internal.jmx.MBeanPublisher;
import java.lang.management.ManagementFactory;
import javax.management.MBeanServerFactory;
import org.jspecify.annotations.Nullable;

/**
 * Registers the MBeans of a running census as soon as that is safe. The census's lock guards it.
 *
 * <p>Creating the platform's MBean server also fixes the choice of java.util.logging's LogManager,
 * which an application may still want to make in main. So this waits until somebody else has
 * created the server, as any JMX client must, or until the application has been logging for a
 * second.
 */
final class MBeanRegistrar {
  private static final long EARLIEST_SERVER_MILLIS = 1000;
  private static final long RETRY_MILLIS = 30_000;

  private final Engine engine;
  private final CensusUsers users;
  private final Backend backend;
  private @Nullable MBeanPublisher publisher;
  private boolean mayCreateServer = true;
  private boolean hasFailed;
  private long startedAt;
  private long attemptedAt;

  MBeanRegistrar(Engine engine, CensusUsers users) {
    this.engine = engine;
    this.users = users;
    this.backend = new EngineBackend(engine);
  }

  void censusStarted() {
    startedAt = engine.ticker().steadyMillis();
    hasFailed = false;
  }

  void userJoined(Census.User user) {
    // A veto is permanent, since a later reconfiguration comes from a stack that does not show the
    // application's code.
    mayCreateServer &= user.allowsCreatingServer();
    if (publisher != null) {
      user.published(publisher);
    }
    if (!hasFailed) {
      update();
    }
  }

  /** Registers the MBeans if it is time, and keeps those of the types in step with the rules. */
  void update() {
    if (publisher != null) {
      publisher.followRules();
      return;
    }
    long now = engine.ticker().steadyMillis();
    boolean isDue = !hasFailed || now - attemptedAt >= RETRY_MILLIS;
    if (isDue && (serverExists() || (mayCreateServer && hasWaited() && engine.hasSeenEvents()))) {
      attemptedAt = now;
      hasFailed = true;
      MBeanPublisher created =
          MBeanPublisher.publish(ManagementFactory.getPlatformMBeanServer(), backend);
      publisher = created;
      hasFailed = false;
      users.all().forEach(user -> user.published(created));
    }
  }

  /** Whether this is the first second, in which a server is looked for more often. */
  boolean isWaitingForServer() {
    return publisher == null && !hasWaited();
  }

  void unregister() {
    MBeanPublisher closing = publisher;
    publisher = null;
    if (closing != null) {
      closing.close();
    }
  }

  private boolean hasWaited() {
    return engine.ticker().steadyMillis() - startedAt >= EARLIEST_SERVER_MILLIS;
  }

  private static boolean serverExists() {
    return !MBeanServerFactory.findMBeanServer(null).isEmpty();
  }
}
