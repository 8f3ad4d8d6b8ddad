package dev.logcensus.internal.appender;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.destination.Destinations;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.readers.Routes;
import dev.logcensus.internal.threads.Preload;
import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events of one logging configuration with the bytes that its destinations get for them.
 * Neither framework tells one appender what another wrote, so each encoder or layout is wrapped in
 * an {@link ObservingProxy} for as long as a census appender runs. A subclass finds them. The bytes
 * of a destination that has no wrapper are estimated.
 */
public abstract class OutputMeter<E> {
  static {
    Preload.classes(HeldWrites.class);
  }

  /** Where an appender keeps the object that turns its events into text. */
  public interface Slot {
    /** Returns the object that has the slot. */
    Object owner();

    @Nullable Object get() throws ReflectiveOperationException;

    void set(Object value) throws ReflectiveOperationException;

    /** Wraps what the slot holds. Returns null if the application could tell the difference. */
    @Nullable Object wrap(Object original) throws ReflectiveOperationException;

    /** Whether this is a wrapper, whichever copy of logcensus made it. */
    default boolean isWrapper(Object held) {
      return ObservingProxy.isProxy(held);
    }
  }

  private record Wrapped(Slot slot, Object original, Object proxy) {}

  private static final Capture CAPTURE = Census.get().capture();

  private static final Destinations DESTINATIONS = CAPTURE.destinations();

  private final EventReader<E> lastReader;
  private final EventReader<E> earlyReader;
  private IdentityHashMap<Object, Wrapped> wrapped = new IdentityHashMap<>();

  /** The appenders that were just made, and that their maker may not list yet. */
  private final List<Outlet> adopted = new ArrayList<>();

  private @Nullable Outlets outlets;

  /** The appenders that have a wrapper. */
  private Set<Object> observed = Set.of();

  private int runningAppenders;

  // Every log call reads these. They are not volatile, because its atomic add is fence enough.
  private Routes routes = Routes.UNKNOWN;
  private boolean countsLast;

  private boolean hasCounted;

  /** {@code earlyReader} is used unless the census comes after all the application's appenders. */
  protected OutputMeter(EventReader<E> lastReader, EventReader<E> earlyReader) {
    this.lastReader = lastReader;
    this.earlyReader = earlyReader;
  }

  protected abstract Outlets findOutlets();

  /** Returns null if the appender has nothing that could be wrapped. */
  protected abstract @Nullable Slot slotOf(Object appender, Destination destination);

  /** Whether the thread that is writing this event is the one that will count it. */
  protected abstract boolean isCountingThread(E event);

  /** Counts an event. Never throws. */
  public final void count(E event) {
    try {
      if (!hasCounted) {
        hasCounted = true;
      }
      EventReader<E> reader = countsLast ? lastReader : earlyReader;
      reader.count(CAPTURE, event, HeldWrites.take(reader.key(event)), routes);
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /** Whether events are passing, so that moving an appender could lose one. */
  public final boolean hasCounted() {
    return hasCounted;
  }

  /** A census appender has started. */
  public final synchronized void open() {
    runningAppenders++;
  }

  final synchronized boolean isOpen() {
    return runningAppenders > 0;
  }

  /** A census appender has stopped. After the last, the application has its own objects back. */
  final synchronized void close() {
    if (--runningAppenders == 0) {
      wrapped.values().forEach(OutputMeter::restore);
      wrapped.clear();
      adopted.clear();
      DESTINATIONS.list(this, null);
      routes = Routes.UNKNOWN;
      outlets = null;
      observed = Set.of();
    }
  }

  /**
   * Follows a change of the configuration.
   *
   * @param isCensusLast whether every event comes to the census after all other appenders
   */
  public final void update(boolean isCensusLast) {
    // The search goes through all loggers, and a log call that makes an appender needs the lock.
    if (isOpen()) {
      OpenTelemetryAgent.look();
      use(findOutlets(), isCensusLast);
    }
  }

  private synchronized void use(Outlets found, boolean isCensusLast) {
    if (runningAppenders == 0) {
      return;
    }
    IdentityHashMap<Object, Wrapped> previous = wrapped;
    wrapped = new IdentityHashMap<>();
    adopted.addAll(found.all());
    observed = wrapAll(adopted, previous);
    outlets = found;
    adopted.clear();
    previous.values().forEach(OutputMeter::restore);
    routes = found.routes(this::isObserved, DESTINATIONS);
    DESTINATIONS.list(this, routes.destinations());
    if (OpenTelemetryAgent.exports(found.instrumentation())) {
      // It takes each event as that enters the framework, and an appender comes later.
      DESTINATIONS.setUnstoppable(DESTINATIONS.named(OpenTelemetryAgent.NAME));
    }
    countsLast = isCensusLast;
  }

  /** Whether the application has given a measured appender another encoder. */
  final synchronized boolean hasLostAWrapper() {
    try {
      for (Wrapped each : wrapped.values()) {
        Object held = each.slot.get();
        if (held == null || !each.slot.isWrapper(held)) {
          return true;
        }
      }
      return false;
    } catch (ReflectiveOperationException closedToUs) {
      return true;
    }
  }

  /**
   * Called by the wrapper in a {@link MakerSlot}, with what finds the new appenders. Never throws.
   */
  protected final synchronized void adopt(Supplier<List<Outlet>> finder) {
    try {
      if (outlets != null) {
        List<Outlet> made = finder.get();
        adopted.addAll(made);
        observed.addAll(wrapAll(made, new IdentityHashMap<>()));
        if (made.stream().anyMatch(this::needsARoute)) {
          outlets = outlets.plus(made);
          routes = outlets.routes(this::isObserved, DESTINATIONS);
        }
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /** See {@link EventReader#needsText}. */
  protected final boolean needsText(E event) {
    return lastReader.needsText(CAPTURE, event);
  }

  /**
   * Called by a wrapper, on the thread that writes. Never throws.
   *
   * @param output the text or its bytes, at least if {@link #needsText}
   */
  protected final void wrote(
      E event, Destination destination, @Nullable Object output, long bytes) {
    try {
      boolean isBeforeCount = countsLast && isCountingThread(event);
      // An appender that we do not know may write events that were counted long ago, in a batch.
      long[] held =
          isBeforeCount && destination.nature().isSeen()
              ? HeldWrites.of(lastReader.key(event))
              : null;
      lastReader.wrote(CAPTURE, event, destination, output, bytes, isBeforeCount, held);
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  private boolean isObserved(Outlet outlet) {
    return observed.contains(outlet.appender());
  }

  /** Whether a new appender is the first of its destination whose bytes must be estimated. */
  private boolean needsARoute(Outlet outlet) {
    return !(outlet.isWriter() && isObserved(outlet))
        && !DESTINATIONS.named(outlet.name()).hasEstimates();
  }

  /** Returns the appenders that have a wrapper. Those of {@code previous} are moved out of it. */
  private Set<Object> wrapAll(List<Outlet> all, IdentityHashMap<Object, Wrapped> previous) {
    Set<Object> done = Collections.newSetFromMap(new IdentityHashMap<>());
    for (Outlet outlet : all) {
      Slot slot =
          outlet.hasLayout() ? slotOf(outlet.appender(), DESTINATIONS.named(outlet.name())) : null;
      if (slot != null
          && (wrapped.containsKey(slot.owner()) || wrap(slot, previous.remove(slot.owner())))) {
        done.add(outlet.appender());
      }
    }
    return done;
  }

  /** Returns false if what the slot holds cannot be done. */
  private boolean wrap(Slot slot, @Nullable Wrapped earlier) {
    try {
      Object held = slot.get();
      if (held == null) {
        return true;
      }
      // Another application's copy of logcensus may have put its wrapper around ours.
      if (earlier != null && slot.isWrapper(held)) {
        wrapped.put(slot.owner(), earlier);
        return true;
      }
      Object proxy = slot.wrap(held);
      if (proxy != null) {
        slot.set(proxy);
        wrapped.put(slot.owner(), new Wrapped(slot, held, proxy));
      }
      return proxy != null;
    } catch (ReflectiveOperationException closedToUs) {
      return false;
    } catch (RuntimeException | LinkageError fault) {
      CAPTURE.failed(fault);
      return false;
    }
  }

  @SuppressWarnings("ReferenceEquality") // a wrapper forwards equals to the original
  private static void restore(Wrapped wrapped) {
    try {
      if (wrapped.slot.get() == wrapped.proxy) {
        wrapped.slot.set(wrapped.original);
      }
    } catch (ReflectiveOperationException | RuntimeException fault) {
      CAPTURE.failed(fault);
    }
  }
}
