package dev.logcensus.internal.appender;

import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.rules.RulesSource;
import java.lang.management.ManagementFactory;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Registers a started appender as a user of the census, which keeps the census running. While an
 * agent counts, the appender stands by.
 */
public final class AppenderRegistration implements Census.User {
  private static final Set<AppenderRegistration> OPEN = ConcurrentHashMap.newKeySet();
  private static final AtomicReference<@Nullable Runnable> ON_NEXT_JOIN = new AtomicReference<>();

  /** Whether this class has turned the capture off, as opposed to a user through JMX. */
  private static volatile boolean hasPausedCapture;

  private final RulesSource rules;
  private final Runnable poll;

  /** This is a field because the agent holds it weakly. */
  private final Runnable takeOver = this::enter;

  private volatile ServerTiming timing = ServerTiming.LATER;

  private AppenderRegistration(RulesSource rules, Runnable poll) {
    this.rules = rules;
    this.poll = poll;
  }

  /**
   * Joins the census. If this throws, nothing was left running.
   *
   * @param rules as configured on the appender, if at all
   * @param poll is run on the census's thread, about twice a second
   * @param warn receives problems that do not stop the counting, such as rules that cannot be used
   */
  public static AppenderRegistration join(
      @Nullable String rules, Runnable poll, Consumer<String> warn) {
    HostSettings settings = HostSettings.current();
    String name = rules == null || rules.isBlank() ? settings.rules() : rules;
    ClassLoader loader =
        Objects.requireNonNullElse(
            Thread.currentThread().getContextClassLoader(),
            AppenderRegistration.class.getClassLoader());
    AppenderRegistration registration =
        new AppenderRegistration(RulesSource.locate(name, loader), poll);
    OPEN.add(registration);
    try {
      // A detach on another thread must not run takeOver before the capture is paused.
      synchronized (registration) {
        if (!settings.enabled() || RunningAgent.standBy(name, loader, registration.takeOver)) {
          pauseCapture();
        } else {
          registration.start(warn);
        }
      }
    } catch (RuntimeException | Error failure) {
      OPEN.remove(registration);
      if (OPEN.isEmpty()) {
        pauseCapture();
      }
      throw failure;
    }
    Runnable waiting = ON_NEXT_JOIN.getAndSet(null);
    if (waiting != null) {
      waiting.run();
    }
    return registration;
  }

  /** Whether any census appender of this class loader is started. */
  public static boolean anyOpen() {
    return !OPEN.isEmpty();
  }

  /** Runs the action once, when the next appender has joined. Null cancels it. */
  public static void onNextJoin(@Nullable Runnable action) {
    ON_NEXT_JOIN.set(action);
  }

  public synchronized void leave() {
    OPEN.remove(this);
    Census.get().leave(this);
  }

  @Override
  public RulesSource rules() {
    return rules;
  }

  @Override
  public boolean allowsCreatingServer() {
    return timing != ServerTiming.NEVER;
  }

  @Override
  public void poll() {
    poll.run();
  }

  private void start(Consumer<String> warn) {
    if (Census.HAS_JMX) {
      timing = ServerTiming.ofCallers();
    }
    if (timing == ServerTiming.AT_START) {
      ManagementFactory.getPlatformMBeanServer();
    }
    enter();
    if (!Census.HAS_JMX) {
      warn.accept("logcensus " + Census.NO_JMX_WARNING);
    }
    String error = Census.get().engine().rulesError();
    if (!error.isEmpty()) {
      warn.accept("logcensus is counting, but not by these rules: " + error);
    }
  }

  private synchronized void enter() {
    if (!OPEN.contains(this)) {
      return;
    }
    Census.get().join(this);
    if (hasPausedCapture) {
      hasPausedCapture = false;
      Census.get().capture().setEnabled(true);
    }
  }

  /** Turns the capture off, because without the census's thread nothing would drain it. */
  private static void pauseCapture() {
    hasPausedCapture = true;
    Census.get().capture().setEnabled(false);
  }
}
