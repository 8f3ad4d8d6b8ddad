package dev.logcensus.agent;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Target;
import dev.logcensus.internal.capture.Capture;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Creates the hook for an instrumented class at its first event. It keeps no reference to either,
 * so the application's class loader can be collected.
 */
final class Linker implements Function<Class<?>, @Nullable LogcensusHook> {
  private final Capture capture;
  private final RulesChoice rules;

  Linker(Capture capture, RulesChoice rules) {
    this.capture = capture;
    this.rules = rules;
    StackCheck.prepare();
  }

  @Override
  public @Nullable LogcensusHook apply(Class<?> instrumented) {
    try {
      Target target = Target.of(instrumented);
      if (target == null) {
        return null;
      }
      StackCheck.require();
      ClassLoader application = instrumented.getClassLoader();
      if (application != null && !application.equals(ClassLoader.getSystemClassLoader())) {
        rules.search(application);
      }
      return Class.forName(
              HookLoader.HOOKS.concat(target.hook()), true, new HookLoader(application))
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
}
