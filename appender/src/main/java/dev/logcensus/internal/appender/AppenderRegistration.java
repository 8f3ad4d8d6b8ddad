package dev.logcensus.internal.appender;

import dev.logcensus.internal.engine.Census;
import dev.logcensus.internal.rules.RulesSource;
import java.lang.management.ManagementFactory;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** A started appender's place in the census. While an agent counts, the appender stands by. */
public final class AppenderRegistration implements Census.User {
  /** Whether the capture is off for an agent's sake, and not because a user turned it off. */
  private static volatile boolean silenced;

  private final RulesSource rules;
  private final Runnable poll;
  private final Runnable takeOver = this::enter;
  private boolean left;
  private ServerTiming timing = ServerTiming.LATER;

  private AppenderRegistration(RulesSource rules, Runnable poll) {
    this.rules = rules;
    this.poll = poll;
  }

  /**
   * Joins the census.
   *
   * @param rules as configured, if at all
   * @param poll is run on the census's thread, about twice a second
   * @param warn is told if the rules cannot be used
   */
  public static AppenderRegistration join(
      @Nullable String rules, Runnable poll, Consumer<String> warn) {
    ClassLoader application = Thread.currentThread().getContextClassLoader();
    ClassLoader loader =
        application != null ? application : AppenderRegistration.class.getClassLoader();
    AppenderRegistration member = new AppenderRegistration(RulesSource.locate(rules, loader), poll);
    member.start(rules, loader);
    String error = Census.get().backend().rulesError();
    if (!error.isEmpty()) {
      warn.accept("logcensus is counting, but not by these rules: " + error);
    }
    return member;
  }

  public synchronized void leave() {
    left = true;
    Census.get().leave(this);
  }

  @Override
  public RulesSource rules() {
    return rules;
  }

  @Override
  public synchronized boolean allowsCreatingServer() {
    return timing != ServerTiming.NEVER;
  }

  @Override
  public void poll() {
    poll.run();
  }

  private synchronized void start(@Nullable String configured, ClassLoader application) {
    if (RunningAgent.standBy(configured, application, takeOver)) {
      silenced = true;
      Census.get().capture().setEnabled(false);
    } else {
      timing = ServerTiming.ofCallers();
      if (timing == ServerTiming.AT_START) {
        ManagementFactory.getPlatformMBeanServer();
      }
      enter();
    }
  }

  private synchronized void enter() {
    if (left) {
      return;
    }
    Census.get().join(this);
    if (silenced) {
      silenced = false;
      Census.get().capture().setEnabled(true);
    }
  }
}
