package dev.logcensus.agent;

import dev.logcensus.agent.bridge.LogcensusBridge;
import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.launch.Agent;
import dev.logcensus.agent.weave.Target;
import dev.logcensus.agent.weave.Weaver;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.jmx.MBeanPublisher;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.rules.RulesSource;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import org.jspecify.annotations.Nullable;

/**
 * Installs and removes everything that an active agent puts into the JVM: its census, its class
 * transformer and its connection to the bridge.
 */
final class Installation implements Census.User {
  private final Instrumentation instrumentation;
  private final Census census = Census.get();
  private final Weaver weaver = new Weaver(census.capture());
  private final StandbyAppenders standby = new StandbyAppenders();
  private final Limiter limiter = census.engine().limiter();

  /** The instance that is added must be the one removed. */
  private final Runnable followLimits = this::followLimits;

  private final RulesSource firstRules;
  private final RulesChoice choice;

  /** Where the weaver is registered: with our own instrumentation, or with another agent's. */
  private volatile Instrumentation weaverHome;

  private Installation(Instrumentation instrumentation, @Nullable String rules) {
    this.instrumentation = instrumentation;
    this.weaverHome = instrumentation;
    this.firstRules = RulesSource.locate(rules, null);
    this.choice = new RulesChoice(census, firstRules.isNamed());
  }

  /** Installs the agent, and leaves nothing behind if that fails. */
  static Installation start(Instrumentation instrumentation, @Nullable String rules) {
    Installation started = new Installation(instrumentation, rules);
    try {
      started.install();
    } catch (RuntimeException | Error e) {
      try {
        started.remove();
      } catch (RuntimeException | Error another) {
        e.addSuppressed(another);
      }
      throw e;
    }
    return started;
  }

  void attachAgain(@Nullable String rules) {
    if (rules != null) {
      choice.name(RulesSource.locate(rules, null));
    }
    census.publishIfPossible();
  }

  void remove() {
    limiter.removeObserver(followLimits);
    LogcensusHook.limiting = false;
    LogcensusBridge.connect(null, null, null);
    try {
      ApiClients.share(null, instrumentation);
      weaverHome.removeTransformer(weaver);
      retransformLoaded(/* onlyForLimits= */ false);
    } finally {
      choice.close();
      census.leave(this);
      census.stopIfUnused();
      // This comes last, so that an appender finds the MBeans' names free.
      standby.release();
    }
  }

  @Override
  public RulesSource rules() {
    return firstRules;
  }

  @Override
  public void published(MBeanPublisher publisher) {
    publisher.add("Agent", new AgentBean(weaver), AgentBean.DESCRIPTION);
  }

  private void install() {
    limiter.addObserver(followLimits);
    census.join(this);
    followLimits.run();
    choice.searchExecutableJar();
    ApiClients.share(census.queries(), instrumentation);
    LogcensusBridge.connect(
        new Linker(instrumentation, census.capture(), choice, this::weaveAfter), standby, choice);
    // This dummy lookup makes the JDK load the classes that a lookup needs, since a real one runs
    // before any check of the stack.
    LogcensusBridge.hook(Installation.class);
    LogcensusBridge.unlink(Installation.class);
    OpenTelemetryAgent.look();
    instrumentation.addTransformer(weaver, true);
    retransformLoaded(/* onlyForLimits= */ false);
    choice.warnOfError();
    if (!Census.HAS_JMX) {
      Agent.warn(Census.NO_JMX_WARNING);
    }
  }

  /**
   * Puts our code around that of OpenTelemetry's agent, so that a limit acts before it. The JVM
   * runs transformers in the order of their agents, so ours moves to the end of that agent's list.
   */
  @SuppressWarnings("NonAtomicVolatileUpdate") // two racing changes may well count as one
  private void weaveAfter(Instrumentation other) {
    OpenTelemetryAgent.look();
    if (OpenTelemetryAgent.exportsAny() && weaverHome.removeTransformer(weaver)) {
      other.addTransformer(weaver, true);
      weaverHome = other;
      retransformLoaded(/* onlyForLimits= */ false);
      LogcensusHook.configurationVersion++;
    }
  }

  private void followLimits() {
    LogcensusHook.limiting = limiter.isActive();
    if (LogcensusHook.limiting && weaver.includeLimitClasses()) {
      census.submit(() -> retransformLoaded(/* onlyForLimits= */ true));
    }
  }

  private void retransformLoaded(boolean onlyForLimits) {
    for (Class<?> loaded : instrumentation.getAllLoadedClasses()) {
      Target target = Target.of(loaded);
      if (target != null
          && target.mayChange(loaded)
          && (!onlyForLimits || target.isOnlyForLimits())) {
        LogcensusBridge.unlink(loaded);
        try {
          instrumentation.retransformClasses(loaded);
        } catch (UnmodifiableClassException | LinkageError | InternalError e) {
          // One class that cannot be linked, as of an undeployed application, must not stop all.
          weaver.refused(loaded, e);
        }
      }
    }
  }
}
