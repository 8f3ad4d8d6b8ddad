package dev.logcensus.agent.bridge;

import java.util.function.BiConsumer;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Maps an instrumented class to its hook. It lives in java.lang, which every class loader and
 * module can see. As a ClassValue it lets only the class hold the hook, so the two are collected
 * together.
 */
public final class LogcensusBridge extends ClassValue<LogcensusHook> {
  private static final LogcensusBridge HOOKS = new LogcensusBridge();
  private static final LogcensusHook IDLE = new LogcensusHook();

  private static volatile @Nullable Function<Class<?>, @Nullable LogcensusHook> linker;
  private static volatile @Nullable Predicate<Runnable> standby;
  private static volatile @Nullable BiConsumer<String, ClassLoader> rules;

  private static volatile @Nullable Object queries;

  private LogcensusBridge() {}

  /** Called by instrumented code, for each event. */
  public static LogcensusHook hook(Class<?> instrumented) {
    try {
      return HOOKS.get(instrumented);
    } catch (StackOverflowError | OutOfMemoryError passing) {
      // Nothing is remembered, so the next event tries again.
      return IDLE;
    }
  }

  /**
   * Called by an appender as it starts. Returns false unless an agent is counting; then {@code
   * takeOver}, which is held weakly, is run after a detach.
   */
  public static boolean standBy(String rulesName, ClassLoader application, Runnable takeOver) {
    Predicate<Runnable> waiting = standby;
    BiConsumer<String, ClassLoader> offered = rules;
    if (waiting == null || offered == null || !waiting.test(takeOver)) {
      return false;
    }
    offered.accept(rulesName, application);
    return true;
  }

  /** Called by the Java API and the Micrometer binder. Null unless an agent is counting. */
  public static @Nullable Object queries() {
    return queries;
  }

  /** Sets what {@link #queries} returns: the agent's CensusQueries, or null. */
  public static void shareQueries(@Nullable Object newQueries) {
    queries = newQueries;
  }

  /** Connects the bridge to a running agent, or disconnects it if the arguments are null. */
  public static void connect(
      @Nullable Function<Class<?>, @Nullable LogcensusHook> newLinker,
      @Nullable Predicate<Runnable> newStandby,
      @Nullable BiConsumer<String, ClassLoader> newRules) {
    linker = newLinker;
    rules = newRules;
    standby = newStandby;
  }

  /** Has the class linked anew at its next event. */
  public static void unlink(Class<?> instrumented) {
    HOOKS.remove(instrumented);
  }

  @Override
  protected LogcensusHook computeValue(Class<?> instrumented) {
    Function<Class<?>, @Nullable LogcensusHook> current = linker;
    LogcensusHook hook = current == null ? null : current.apply(instrumented);
    return hook == null ? IDLE : hook;
  }
}
