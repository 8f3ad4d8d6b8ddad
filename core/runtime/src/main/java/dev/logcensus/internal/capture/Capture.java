package dev.logcensus.internal.capture;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.TextSize;
import org.jspecify.annotations.Nullable;

/**
 * Where every event enters. Any thread may record and none waits. An event is counted in exactly
 * one of four places: its thread's lease, the counter of its format string, the queue, or the shed
 * counters. Everything else is for the summarizer, one thread at a time.
 *
 * <p>A record because HotSpot trusts a record's fields: for an appender that holds its capture in a
 * constant, the tables are constants too, and need no loading and no range checks.
 */
public record Capture(
    Switches switches,
    CounterAdmission doorkeeper,
    Leases leases,
    CounterTable counters,
    ContextPages contexts,
    EventQueue queue,
    ShedCounters shed,
    Faults faults) {
  /** For {@code argumentChars}, when the text is the whole message. */
  public static final long NO_ARGUMENTS = -1;

  /** Receives all that was captured. A call that throws has taken nothing, and is repeated. */
  public interface Sink extends Counter.Harvest {
    void sighted(QueuedEvent sighting);

    /** One context value of an event that {@code counter} has counted. Throws no exception. */
    void valued(Counter counter, String key, String value);

    void shed(String logger, Level level, long events, long bytes);

    void shed(LogType type, Level level, long events, long bytes);

    /** Events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** {@code wake} is run, on a logging thread, when the queue should be drained soon. */
  public static Capture create(Runnable wake, Faults faults) {
    Preload.capture();
    EventQueue queue = new EventQueue(wake);
    return new Capture(
        new Switches(),
        new CounterAdmission(),
        new Leases(),
        // This holds some 6,000 format strings of usual length.
        new CounterTable(1 << 15, 2_200_000),
        new ContextPages(queue, Math.min(32, CounterTable.STRIPES)),
        queue,
        new ShedCounters(Rules.DEFAULT),
        faults);
  }

  /**
   * The shortcut for a busy literal, to try before anything else is read from the event.
   *
   * @return false if the event was not counted, and must be recorded
   */
  public <E> boolean countIfBusy(
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    if (!switches.enabled || !doorkeeper.isWorthHashing(logger, format)) {
      return false;
    }
    int lease = leases.count(logger, level, format, exception);
    if (lease == Leases.NONE) {
      return false;
    }
    String[] keys = switches.contextKeys;
    if (keys != null) {
      contexts.add(leases.counterAt(lease), level, keys, event, details);
    }
    return true;
  }

  /**
   * Records an event by its format string, which may be a constant or built.
   *
   * @param exception the name of the exception's class, as {@link Class#getName} returns it
   * @param argumentChars the total length of the String arguments, or {@link #NO_ARGUMENTS}
   */
  public <E> void record(
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      long argumentChars,
      E event,
      EventDetails<E> details) {
    if (switches.enabled) {
      place(logger, level, format, false, exception, argumentChars, event, details);
    }
  }

  /**
   * Records an event that has no format string of its own, such as a lone {@code {}}.
   *
   * @param text the finished message, or null if it has yet to be made
   */
  public <E> void recordBuilt(
      String logger,
      Level level,
      @Nullable String text,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    if (switches.enabled) {
      String message = text != null ? text : HostCalls.message(event, details);
      place(logger, level, message, true, exception, NO_ARGUMENTS, event, details);
    }
  }

  /** For a reader, to report what it caught. */
  public void failed(Throwable fault) {
    faults.add(fault);
  }

  private <E> @Nullable Counter admit(
      int hash,
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    if (format.length() > Statement.MAX_TEXT || counters.isFull() || !doorkeeper.cameBefore(hash)) {
      return null;
    }
    QueuedEvent first = new QueuedEvent(logger, level, format, exception);
    if (exception != null) {
      HostCalls.findExceptionMessage(first, event, details);
    }
    return counters.insert(hash, first);
  }

  /**
   * Counter, queue or shed. Keep it in one piece: when it is small enough for HotSpot to inline, it
   * crowds the leased path out of the application's own code, which costs that a fifth more.
   */
  private <E> void place(
      String logger,
      Level level,
      String text,
      boolean knownBuilt,
      @Nullable String exception,
      long argumentChars,
      E event,
      EventDetails<E> details) {
    int shape = CounterAdmission.shape(logger, text);
    if (!knownBuilt && doorkeeper.isWorthProbing(shape)) {
      int hash = CounterTable.hash(logger, level, text);
      Counter counter = counters.find(hash, logger, level, text, exception);
      if (counter == null) {
        counter = admit(hash, logger, level, text, exception, event, details);
      }
      if (counter != null && counter.add(argumentChars, event, details, exception != null)) {
        doorkeeper.admit(shape);
        String[] keys = switches.contextKeys;
        if (keys != null) {
          contexts.add(counter, level, keys, event, details);
        }
        leases.renew(counter);
        return;
      }
    }
    int room = EventQueue.room(Math.max(0, level.ordinal() - Level.INFO.ordinal()));
    long quickBytes = text.length() + Math.max(0, argumentChars);
    if (!queue.isFull(room)) {
      boolean cut = text.length() > Statement.MAX_TEXT;
      QueuedEvent sighting = new QueuedEvent(logger, level, HostCalls.prefix(text), exception);
      sighting.knownBuilt = knownBuilt || cut;
      if (argumentChars == NO_ARGUMENTS && exception == null) {
        sighting.bytesLackText = !cut;
        sighting.bytes = cut ? TextSize.utf8(text) : 0;
      } else {
        long measured = HostCalls.bytes(event, details, exception != null);
        sighting.bytes = measured == HostCalls.UNKNOWN ? quickBytes : measured;
      }
      if (exception != null) {
        HostCalls.findExceptionMessage(sighting, event, details);
      }
      String[] keys = switches.contextKeys;
      if (keys != null) {
        sighting.context = HostCalls.context(event, details, keys);
      }
      if (queue.offer(sighting, room)) {
        return;
      }
    }
    shed.add(logger, level, quickBytes, event, details, exception != null);
  }

  public synchronized boolean isEnabled() {
    return switches.enabled;
  }

  public synchronized void setEnabled(boolean enabled) {
    switches.enabled = enabled;
  }

  public synchronized void use(Rules rules) {
    shed.use(rules);
    switches.use(rules);
  }

  /** Hands over every sighting and context value that came before this call. */
  public void drain(Sink to) {
    contexts.drain(to);
    doorkeeper.noteQueued(queue.drain(to));
  }

  /** Hands over all that was counted in place before this call. */
  public void harvest(Sink to) {
    counters.harvest(to);
    leases.harvest(to);
    shed.harvest(to);
    contexts.harvest(to);
  }

  /** Once a tick, after a harvest. */
  public void tidy(Sink to) {
    counters.tidy(to, doorkeeper::keep);
    doorkeeper.endTick();
    leases.tidy();
    shed.tidy(to);
  }
}
