package dev.logcensus.capture;

import dev.logcensus.rules.LogType;
import dev.logcensus.rules.Rules;
import dev.logcensus.statement.Level;
import dev.logcensus.statement.Statement;
import java.lang.invoke.VarHandle;
import java.util.LinkedHashSet;
import java.util.Set;
import java.util.concurrent.atomic.LongAdder;
import org.jspecify.annotations.Nullable;

/**
 * Where every event enters. Any thread may record and none waits. An event is counted in exactly
 * one of four places: its thread's lease, the counter of its format string, the queue, or the shed
 * counters. Everything else is for the summarizer, one thread at a time.
 */
public final class Capture {
  /** For {@code argumentChars}, when the text is the whole message. */
  public static final long NO_ARGUMENTS = -1;

  /** Receives all that was captured. A call that throws has taken nothing, and is repeated. */
  public interface Sink extends Counter.Harvest {
    void sighted(Sighting sighting);

    void shed(String logger, Level level, long events, long bytes);

    void shed(LogType type, Level level, long events, long bytes);

    /** Events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** Two megabytes hold some 6,000 format strings of usual length. */
  private final CounterTable counters = new CounterTable(1 << 15, 2_000_000);

  private final Leases leases = new Leases();
  private final Doorkeeper doorkeeper = new Doorkeeper();
  private final ShedCounters shed = new ShedCounters(Rules.DEFAULT);
  private final LongAdder contextShed = new LongAdder();
  private final SightingQueue queue;
  private final Faults faults;
  // Not volatile: a log call is fenced enough to see them.
  private boolean enabled = true;
  private String @Nullable [] contextKeys;

  private long tickSightings;
  private long contextShedHarvested;

  /** {@code wake} is run, on a logging thread, when the queue should be drained soon. */
  public Capture(Runnable wake, Faults faults) {
    this.queue = new SightingQueue(wake);
    this.faults = faults;
    Preload.capture();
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
    if (!enabled || !doorkeeper.isWorthHashing(logger, format)) {
      return false;
    }
    int lease = leases.count(logger, level, format, exception);
    if (lease == Leases.NONE) {
      return false;
    }
    String[] keys = contextKeys;
    if (keys != null) {
      enqueueContext(leases.counterAt(lease), keys, event, details);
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
    if (enabled) {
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
    if (enabled) {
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
    Sighting first = new Sighting(logger, level, format, exception);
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
    int shape = Doorkeeper.shape(logger, text);
    if (!knownBuilt && doorkeeper.isWorthProbing(shape)) {
      int hash = CounterTable.hash(logger, level, text);
      Counter counter = counters.find(hash, logger, level, text, exception);
      if (counter == null) {
        counter = admit(hash, logger, level, text, exception, event, details);
      }
      if (counter != null && counter.add(argumentChars, event, details, exception != null)) {
        doorkeeper.admit(shape);
        String[] keys = contextKeys;
        if (keys != null) {
          enqueueContext(counter, keys, event, details);
        }
        leases.renew(counter);
        return;
      }
    }
    int room = SightingQueue.room(Math.max(0, level.ordinal() - Level.INFO.ordinal()));
    long quickBytes = text.length() + Math.max(0, argumentChars);
    if (!queue.isFull(room)) {
      boolean cut = text.length() > Statement.MAX_TEXT;
      Sighting sighting = new Sighting(logger, level, HostCalls.prefix(text), exception);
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
      String[] keys = contextKeys;
      if (keys != null) {
        sighting.context = HostCalls.context(event, details, keys);
      }
      if (queue.offer(sighting, room)) {
        return;
      }
    }
    shed.add(logger, level, quickBytes, event, details, exception != null);
  }

  private <E> void enqueueContext(
      @Nullable Counter counter, String[] keys, E event, EventDetails<E> details) {
    @Nullable String[] context = HostCalls.context(event, details, keys);
    if (context == null || counter == null) {
      return;
    }
    Sighting sighting = new Sighting(counter.logger, counter.level, counter.text, null);
    sighting.countedIn = counter;
    sighting.context = context;
    // Context alone leaves half the queue to events that are not counted yet.
    int room = SightingQueue.room(0) / (counter.level.isSevere() ? 2 : 3);
    if (!queue.offer(sighting, room)) {
      contextShed.increment();
    }
  }

  public synchronized boolean isEnabled() {
    return enabled;
  }

  public synchronized void setEnabled(boolean enabled) {
    this.enabled = enabled;
  }

  public synchronized void use(Rules rules) {
    shed.use(rules);
    Set<String> keys = new LinkedHashSet<>(rules.distinct().values());
    keys.addAll(rules.breakdown());
    if (rules.together() != null) {
      keys.add(rules.together());
    }
    String[] array = keys.toArray(String[]::new);
    VarHandle.storeStoreFence();
    contextKeys = array.length == 0 ? null : array;
  }

  /** Hands over every sighting that was queued before this call. */
  public void drain(Sink to) {
    tickSightings += queue.drain(to::sighted);
  }

  /** Hands over all that was counted in place before this call. */
  public void harvest(Sink to) {
    counters.harvest(to);
    leases.harvest(to);
    shed.harvest(to);
    long lost = contextShed.sum() - contextShedHarvested;
    if (lost > 0) {
      to.contextShed(lost);
      contextShedHarvested += lost;
    }
  }

  /** Once a tick, after a harvest. */
  public void tidy(Sink to) {
    counters.tidy(to, doorkeeper::keep);
    doorkeeper.endTick(tickSightings);
    tickSightings = 0;
    leases.tidy();
    shed.tidy(to);
  }
}
