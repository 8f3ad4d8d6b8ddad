package dev.logcensus.agent;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Target;
import dev.logcensus.internal.capture.Capture;
import java.lang.instrument.Instrumentation;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Creates the hook for an instrumented class at its first event. It holds neither strongly, so the
 * application's class loader can be collected.
 */
final class Linker implements Function<Class<?>, @Nullable LogcensusHook> {
  /** Has Logback's events, in which a note for a stack trace can be set only through a field. */
  private static final String LOGBACK_EVENTS = "ch.qos.logback.classic.spi";

  private final Instrumentation instrumentation;
  private final Capture capture;
  private final RulesChoice rules;
  private final Consumer<Instrumentation> afterOtherAgent;

  /** The hooks of one application share their classes, which are then loaded and compiled once. */
  private final Map<@Nullable ClassLoader, WeakReference<HookLoader>> loaders = new WeakHashMap<>();

  /** {@code afterOtherAgent} is run when OpenTelemetry's agent has started. */
  Linker(
      Instrumentation instrumentation,
      Capture capture,
      RulesChoice rules,
      Consumer<Instrumentation> afterOtherAgent) {
    this.instrumentation = instrumentation;
    this.afterOtherAgent = afterOtherAgent;
    this.capture = capture;
    this.rules = rules;
    StackCheck.prepare();
  }

  @Override
  public @Nullable LogcensusHook apply(Class<?> instrumented) {
    try {
      Target target = Target.of(instrumented);
      if (target != null && target.startsAnotherAgent()) {
        return new LogcensusHook() {
          @Override
          public void agentStarted(Object others) {
            afterOtherAgent.accept((Instrumentation) others);
          }
        };
      }
      if (target == null) {
        return null;
      }
      StackCheck.require();
      String hook = target.hookFor(instrumented);
      if (hook == null) {
        return null;
      }
      ClassLoader application = instrumented.getClassLoader();
      if (application != null && !application.equals(ClassLoader.getSystemClassLoader())) {
        rules.search(application);
      }
      HookLoader loader = loaderFor(application);
      Module module = instrumented.getModule();
      if (module.isNamed() && module.getPackages().contains(LOGBACK_EVENTS)) {
        var opens = Map.of(LOGBACK_EVENTS, Set.of(loader.getUnnamedModule()));
        instrumentation.redefineModule(module, Set.of(), Map.of(), opens, Set.of(), Map.of());
      }
      return Class.forName(HookLoader.HOOKS.concat(hook), true, loader)
          .asSubclass(LogcensusHook.class)
          .getConstructor()
          .newInstance();
    } catch (StackOverflowError | OutOfMemoryError passing) {
      capture.failed(passing);
      throw passing;
    } catch (Throwable fault) {
      capture.failed(fault);
      return null;
    }
  }

  private synchronized HookLoader loaderFor(@Nullable ClassLoader application) {
    WeakReference<HookLoader> known = loaders.get(application);
    HookLoader loader = known == null ? null : known.get();
    if (loader == null) {
      loader = new HookLoader(application);
      loaders.put(application, new WeakReference<>(loader));
    }
    return loader;
  }
}
