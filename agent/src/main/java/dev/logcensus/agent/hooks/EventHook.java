package dev.logcensus.agent.hooks;

import dev.logcensus.agent.StackCheck;
import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.agent.weave.Framework;
import dev.logcensus.agent.weave.Makers;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.BlockingLog;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.readers.Routes;
import dev.logcensus.internal.threads.Preload;
import java.lang.ref.WeakReference;
import java.util.HashSet;
import java.util.Objects;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks on a framework's logger, of type {@code L}. It counts each event
 * after the appenders have handled it.
 */
abstract class EventHook<L, E> extends LogcensusHook {
  static final Capture CAPTURE = Census.get().capture();

  private static final int CACHED_ROUTES = 4096;

  /** Holds its logger weakly, since the logger's application may be undeployed. */
  private static final class CachedRoutes extends WeakReference<Object> {
    final int version;
    final Routes routes;

    CachedRoutes(Object scope, int version, Routes routes) {
      super(scope);
      this.version = version;
      this.routes = routes;
    }

    @SuppressWarnings("ReferenceEquality") // a logger's own equals is the application's code
    boolean isOf(Object scope) {
      return get() == scope;
    }
  }

  static {
    Preload.classes(Dispatches.class, Makers.class, Outlet.class);
  }

  private final @Nullable CachedRoutes[] cache = new CachedRoutes[CACHED_ROUTES];
  private final BiFunction<L, E, Consumer<String>> logs = this::logOf;

  /** A notice on the caller's thread would leave the entry, and so end the event's pass. */
  private final BiFunction<L, E, Consumer<String>> logsAtEntry = this::blockingLogOf;

  private final LongAdder seen;
  private final Set<Destination> listed = new HashSet<>();
  private int listedVersion;

  EventHook(Framework framework) {
    seen = framework.seen();
  }

  abstract EventReader<E> reader(L logger, E event);

  /** Returns the reader for an event that the appenders have yet to see. */
  EventReader<E> readerForLimits(L logger, E event) {
    return reader(logger, event);
  }

  /** Writes lines that go where this event would. It must not keep the event. */
  abstract Consumer<String> logOf(L logger, E event);

  /** Looks for the appenders that this logger's events may reach. */
  abstract Outlets findOutlets(L logger);

  /** Whether an appender makes others as events come. */
  boolean isMaker(Object appender) {
    return false;
  }

  /** All loggers with the same scope have the same outlets. */
  Object scopeOf(L logger) {
    return Objects.requireNonNull(logger);
  }

  /** Whether this dispatch is the one in which the event counts. */
  boolean isCountedHere(L logger, E event, @Nullable Object more) {
    return true;
  }

  /** Whether an earlier hook has put the event's call to its limit. */
  boolean hasPassed(E event) {
    return false;
  }

  /** Sets early what a limit must know of the event, and the logger is about to set itself. */
  void complete(L logger, E event) {}

  @Override
  @SuppressWarnings("unchecked") // The table in Target pairs each class with its hook.
  public final @Nullable Object @Nullable [] entered(
      Object logger, Object event, @Nullable Object more) {
    try {
      // A destination must be known before its first write is.
      routesOf((L) logger);
      return isCountedHere((L) logger, (E) event, more) ? Dispatches.begin(event) : null;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return null;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public final @Nullable Object limitEvent(Object logger, Object event, @Nullable Object more) {
    try {
      complete((L) logger, (E) event);
      return isCountedHere((L) logger, (E) event, more)
              && !Dispatches.isDispatching(event)
              && !hasPassed((E) event)
          ? readerForLimits((L) logger, (E) event).limit(CAPTURE, (L) logger, (E) event, logs)
          : event;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return event;
    }
  }

  @Override
  @SuppressWarnings("unchecked")
  public final void exited(@Nullable Object[] dispatch, Object logger, Object event) {
    try {
      seen.increment();
      long[] writes = Dispatches.writesOf(dispatch);
      if (!reader((L) logger, (E) event).count(CAPTURE, (E) event, writes, routesOf((L) logger))) {
        Dispatches.handOutward(dispatch, CAPTURE.destinations());
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /**
   * Puts an event to its limit in a method where OpenTelemetry's agent would take it, and from
   * which it goes on to be dispatched. See {@link EventReader#limit}.
   */
  final @Nullable E limitAtEntry(EventReader<E> reader, L logger, E event) {
    E passed = reader.limit(CAPTURE, logger, event, logsAtEntry);
    if (passed != null) {
      CAPTURE.crossesBridge();
    }
    return passed;
  }

  @Override
  public final void leftEntry() {
    CAPTURE.leftBridge();
  }

  /** Each scope has two places, so that two busy loggers do not keep evicting each other. */
  private Routes routesOf(L logger) {
    Object scope = scopeOf(logger);
    int version = configurationVersion;
    int at = System.identityHashCode(scope) & (CACHED_ROUTES - 1);
    CachedRoutes cached = cache[at];
    if (cached != null && !cached.isOf(scope)) {
      CachedRoutes beside = cache[at ^ 1];
      if (beside != null && beside.isOf(scope)) {
        at ^= 1;
        cached = beside;
      } else {
        cache[at ^ 1] = cached;
        cached = null;
      }
    }
    if (cached == null || cached.version != version) {
      try {
        // The search may load classes.
        StackCheck.require();
      } catch (StackOverflowError tooDeep) {
        return Routes.UNKNOWN;
      }
      cached = new CachedRoutes(scope, version, findRoutes(logger));
      list(version, cached.routes.destinations());
      cache[at] = cached;
    }
    return cached.routes;
  }

  /** A change of configuration empties the list, and each scope adds to it at its next event. */
  private synchronized void list(int version, Set<Destination> destinations) {
    if (version != listedVersion) {
      listedVersion = version;
      listed.clear();
    }
    if (listed.addAll(destinations)) {
      CAPTURE.destinations().list(this, Set.copyOf(listed));
    }
  }

  private Routes findRoutes(L logger) {
    Outlets found = findOutlets(logger);
    found.all().stream().map(Outlet::appender).filter(this::isMaker).forEach(Makers::add);
    return found.routes(outlet -> true, CAPTURE.destinations());
  }

  private Consumer<String> blockingLogOf(L logger, E event) {
    return new BlockingLog(logOf(logger, event));
  }
}
