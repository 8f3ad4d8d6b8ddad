package dev.logcensus.internal.appender;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.readers.EventGate;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.readers.ThreadWrites;
import java.lang.reflect.InaccessibleObjectException;
import java.util.IdentityHashMap;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events of one logging configuration with the bytes that its appenders write for them.
 * Neither framework tells one appender what another wrote, so each encoder or layout is wrapped in
 * an {@link ObservingProxy} for as long as a census appender runs. A subclass finds them.
 */
public abstract class OutputMeter<E> {
  /** Where an appender keeps the object that turns its events into text. */
  public interface Slot {
    /** Returns the object that has the slot. */
    Object owner();

    @Nullable Object get() throws ReflectiveOperationException;

    void set(Object value) throws ReflectiveOperationException;

    /** Wraps what the slot holds. */
    Object wrap(Object original) throws ReflectiveOperationException;
  }

  private record Wrapped(Slot slot, Object original, Object proxy) {}

  private static final Capture CAPTURE = Census.get().capture();

  protected static final Tails TAILS = Census.get().engine().tails();

  private final EventReader<E> lastReader;
  private final EventReader<E> earlyReader;
  private IdentityHashMap<Object, Wrapped> wrapped = new IdentityHashMap<>();
  private int runningAppenders;

  // Every log call reads these. They are not volatile, because its atomic add is fence enough.
  private Sizing sizing = Sizing.MESSAGE;
  private boolean countsLast;
  private boolean hasDynamicOutputs;
  private boolean hasCounted;

  /** {@code earlyReader} is used unless the census comes after all the application's appenders. */
  protected OutputMeter(EventReader<E> lastReader, EventReader<E> earlyReader) {
    this.lastReader = lastReader;
    this.earlyReader = earlyReader;
  }

  /** The appenders that write text. */
  public record Outputs(List<Slot> slots, Sizing sizing, boolean canGrow) {}

  protected abstract Outputs findOutputs();

  /** Whether an appender that makes others as events come, one for each tenant say, has done so. */
  protected abstract boolean hasNewOutputs();

  /** Whether the thread that is writing this event is the one that will count it. */
  protected abstract boolean isCountingThread(E event);

  /** Counts an event. Never throws. */
  public final void count(E event) {
    try {
      if (!hasCounted) {
        hasCounted = true;
      }
      if (hasDynamicOutputs && hasNewOutputs()) {
        update(countsLast);
      }
      EventReader<E> reader = countsLast ? lastReader : earlyReader;
      Sizing current = sizing;
      long written = current == Sizing.WRITTEN ? ThreadWrites.take(reader.key(event)) : 0;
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
      sizing = Sizing.MESSAGE;
    }
  }

  /**
   * Follows a change of the configuration.
   *
   * @param isCensusLast whether every event comes to the census after all other appenders
   */
  public final synchronized void update(boolean isCensusLast) {
    if (runningAppenders == 0) {
      return;
    }
    Outputs outputs = findOutputs();
    IdentityHashMap<Object, Wrapped> previous = wrapped;
    wrapped = new IdentityHashMap<>();
    for (Slot slot : outputs.slots) {
      if (!wrapped.containsKey(slot.owner())) {
        wrap(slot, previous.remove(slot.owner()));
      }
    }
    previous.values().forEach(OutputMeter::restore);
    boolean allFailed = wrapped.isEmpty() && !outputs.slots.isEmpty();
    sizing = allFailed ? Sizing.MESSAGE : outputs.sizing;
    countsLast = isCensusLast;
    hasDynamicOutputs = outputs.canGrow;
  }

  /**
   * Called by a wrapper, on the thread that writes. Never throws.
   *
   * @param output the text or its bytes, which only a tail needs
   */
  protected final void wrote(
      E event, Slot slot, @Nullable String appender, @Nullable Object output, long bytes) {
    try {
      if (output != null && TAILS.isActive() && CAPTURE.takesBytesFrom(appender)) {
        EventGate.offer(TAILS, lastReader, event, slot, output, "");
      }
      if (sizing != Sizing.WRITTEN || !CAPTURE.takesBytesFrom(appender)) {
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

  private void wrap(Slot slot, @Nullable Wrapped earlier) {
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
    } catch (ReflectiveOperationException | InaccessibleObjectException closed) {
      // The framework is in a module that is closed to us. Its events get their message's size.
    } catch (RuntimeException | LinkageError fault) {
      CAPTURE.failed(fault);
    }
  }

  @SuppressWarnings("ReferenceEquality") // a wrapper is equal to nothing, as it forwards equals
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
