package dev.logcensus.internal.appender;

import dev.logcensus.internal.capture.ByteSources;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.readers.ThreadWrites;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events of one logging configuration with the bytes that its appenders write for them.
 * Neither framework tells one appender what another wrote, so each encoder or layout is wrapped in
 * an {@link ObservingProxy} for as long as a census appender runs. A subclass finds them. While
 * some cannot be wrapped, an event that no other writes gets the size of its message, and reports
 * call the bytes estimates.
 */
public abstract class OutputMeter<E> {
  /** Where an appender keeps the object that turns its events into text. */
  public interface Slot {
    /** Returns the object that has the slot. */
    Object owner();

    /** Returns the appender's name. */
    @Nullable String name();

    /** False if the appender only makes others. */
    default boolean writes() {
      return true;
    }

    @Nullable Object get() throws ReflectiveOperationException;

    void set(Object value) throws ReflectiveOperationException;

    /** Wraps what the slot holds. */
    Object wrap(Object original) throws ReflectiveOperationException;
  }

  private record Wrapped(Slot slot, Object original, Object proxy) {}

  private static final Capture CAPTURE = Census.get().capture();

  private static final ByteSources SOURCES = CAPTURE.byteSources();

  protected static final Tails TAILS = CAPTURE.tails();

  private final EventReader<E> lastReader;
  private final EventReader<E> earlyReader;
  private IdentityHashMap<Object, Wrapped> wrapped = new IdentityHashMap<>();

  /** The slots of appenders that were just made, and that their maker may not list yet. */
  private final List<Slot> adopted = new ArrayList<>();

  private int runningAppenders;

  // Every log call reads these. They are not volatile, because its atomic add is fence enough.
  private Sizing sizing = Sizing.MESSAGE;
  private boolean countsLast;
  private boolean hasUnmeasured;
  private boolean hasCounted;

  /** {@code earlyReader} is used unless the census comes after all the application's appenders. */
  protected OutputMeter(EventReader<E> lastReader, EventReader<E> earlyReader) {
    this.lastReader = lastReader;
    this.earlyReader = earlyReader;
  }

  /** The appenders that write text, and those that make such appenders. */
  public record Outputs(List<Slot> slots, Sizing sizing) {}

  protected abstract Outputs findOutputs();

  /** Whether the thread that is writing this event is the one that will count it. */
  protected abstract boolean isCountingThread(E event);

  /** Counts an event. Never throws. */
  public final void count(E event) {
    try {
      if (!hasCounted) {
        hasCounted = true;
      }
      EventReader<E> reader = countsLast ? lastReader : earlyReader;
      Sizing current = sizing;
      long written = current == Sizing.WRITTEN ? ThreadWrites.take(reader.key(event)) : 0;
      if (hasUnmeasured && !SOURCES.isNamedMeasured()) {
        SOURCES.noteEstimate();
        current = written > 0 ? current : Sizing.MESSAGE;
      }
      reader.count(CAPTURE, event, current, written);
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
      SOURCES.forget(this);
      sizing = Sizing.MESSAGE;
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
      use(findOutputs(), isCensusLast);
    }
  }

  private synchronized void use(Outputs outputs, boolean isCensusLast) {
    if (runningAppenders == 0) {
      return;
    }
    IdentityHashMap<Object, Wrapped> previous = wrapped;
    wrapped = new IdentityHashMap<>();
    adopted.addAll(outputs.slots);
    Set<String> measured = new HashSet<>();
    Set<String> unmeasured = new HashSet<>();
    for (Slot slot : adopted) {
      if (!wrapped.containsKey(slot.owner()) && !wrap(slot, previous.remove(slot.owner()))) {
        unmeasured.add(String.valueOf(slot.name()));
      } else if (slot.writes()) {
        measured.add(String.valueOf(slot.name()));
      }
    }
    adopted.clear();
    previous.values().forEach(OutputMeter::restore);
    SOURCES.list(this, measured, unmeasured);
    sizing = outputs.sizing;
    hasUnmeasured = !unmeasured.isEmpty() || sizing == Sizing.MESSAGE;
    countsLast = isCensusLast;
  }

  /** Whether the application has given a measured appender another encoder. */
  final synchronized boolean hasLostAWrapper() {
    try {
      for (Wrapped each : wrapped.values()) {
        Object held = each.slot.get();
        if (held == null || !ObservingProxy.isProxy(held)) {
          return true;
        }
      }
      return false;
    } catch (ReflectiveOperationException closedToUs) {
      return true;
    }
  }

  /** Called by the wrapper in a {@link MakerSlot}, with what finds the new slots. Never throws. */
  protected final synchronized void adopt(Supplier<List<Slot>> slots) {
    try {
      for (Slot slot : runningAppenders == 0 ? List.<Slot>of() : slots.get()) {
        adopted.add(slot);
        if (!wrapped.containsKey(slot.owner()) && !wrap(slot, null)) {
          hasUnmeasured = true;
        }
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /**
   * Called by a wrapper, on the thread that writes. Never throws.
   *
   * @param output the text or its bytes, which only a tail needs
   */
  protected final void wrote(E event, Slot slot, @Nullable Object output, long bytes) {
    try {
      if (!SOURCES.takes(slot.name())) {
        return;
      }
      if (output != null && TAILS.isActive()) {
        lastReader.tail(CAPTURE, event, slot, output, "");
      }
      if (sizing != Sizing.WRITTEN) {
        return;
      }
      if (countsLast && isCountingThread(event)) {
        ThreadWrites.hold(lastReader.key(event), bytes);
      } else {
        lastReader.addBytes(CAPTURE, event, slot, bytes);
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /** Returns false if what the slot holds cannot be observed. */
  private boolean wrap(Slot slot, @Nullable Wrapped earlier) {
    try {
      Object held = slot.get();
      // Another application's copy of logcensus may have put its wrapper around ours.
      if (earlier != null && held != null && ObservingProxy.isProxy(held)) {
        wrapped.put(slot.owner(), earlier);
      } else if (held != null && ObservingProxy.canStandFor(held)) {
        Object proxy = slot.wrap(held);
        slot.set(proxy);
        wrapped.put(slot.owner(), new Wrapped(slot, held, proxy));
      }
      return held == null || wrapped.containsKey(slot.owner());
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
