package dev.logcensus.internal.capture;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.TextSize;
import org.jspecify.annotations.Nullable;

/**
 * Where every event enters. Any thread may record, and none waits. An event is counted in exactly
 * one of three places: the counter of its format string, the queue, or the shed counters. The
 * methods that hand these over are for the summarizer, one thread at a time.
 *
 * <p>This is a record because HotSpot trusts a record's fields not to change: for an appender that
 * holds its capture in a constant, the tables are constants too.
 */
public record Capture(
    CaptureSettings settings,
    CounterAdmission admission,
    CounterTable counters,
    ContextPages contexts,
    EventQueue queue,
    ShedCounters shed,
    Faults faults) {

  /**
   * The channel of events, with the bytes that are known when they are counted. Every other channel
   * carries only bytes, which an appender wrote at another time or on another thread.
   */
  public static final int EVENTS = 0;

  /** How many channels there are. */
  public static final int CHANNELS = 8;

  /** Receives all that was captured. A call that throws has taken nothing, and is repeated. */
  public interface Sink extends Counter.Harvest {
    void queued(QueuedEvent event);

    /** One context value of an event that {@code counter} has counted. Throws no exception. */
    void valued(Counter counter, String key, String value);

    void shed(int channel, String logger, Level level, long events, long bytes);

    void shed(LogType type, Level level, long events, long bytes);

    /** Events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** {@code wake} is run, on a logging thread, when the queue should be drained soon. */
  public static Capture create(Runnable wake, Faults faults) {
    Preload.capture();
    EventQueue queue = new EventQueue(wake);
    return new Capture(
        new CaptureSettings(),
        new CounterAdmission(),
        // This holds some 6,000 format strings of usual length.
        new CounterTable(1 << 15, 2_200_000),
        new ContextPages(queue, Math.min(32, CounterTable.STRIPES)),
        queue,
        new ShedCounters(Rules.DEFAULT),
        faults);
  }

  /**
   * Records an event, or only its bytes, by its format string, which may be a constant or built.
   *
   * @param exception the name of the exception's class, as {@link Class#getName} returns it
   * @param size see {@link Size}
   */
  public <E> void record(
      int channel,
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      long size,
      E event,
      EventDetails<E> details) {
    if (!settings.enabled) {
      return;
    }
    if (admission.isWorthProbing(logger, format)) {
      int hash = CounterTable.hash(channel, logger, level, format);
      Counter counter = counters.find(hash, channel, logger, level, format, exception);
      if (counter == null) {
        counter = admit(hash, channel, logger, level, format, exception, event, details);
      }
      if (counter != null && counter.add(size)) {
        String[] keys = settings.contextKeys;
        if (keys != null && channel == EVENTS) {
          contexts.add(counter, level, keys, event, details);
        }
        return;
      }
    }
    enqueue(channel, logger, level, format, false, exception, size, event, details);
  }

  /** The same for a message that is no format string, such as the argument of a lone {@code {}}. */
  public <E> void recordBuilt(
      int channel,
      String logger,
      Level level,
      String text,
      @Nullable String exception,
      long size,
      E event,
      EventDetails<E> details) {
    if (settings.enabled) {
      enqueue(channel, logger, level, text, true, exception, size, event, details);
    }
  }

  /** Whether the rules let the appender of this name decide the bytes of events. */
  public boolean takesBytesFrom(@Nullable String appender) {
    String only = settings.bytesFrom;
    return only == null || only.equals(appender);
  }

  /** For a reader, to report what it caught. */
  public void failed(Throwable fault) {
    faults.add(fault);
  }

  private <E> @Nullable Counter admit(
      int hash,
      int channel,
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details) {
    if (format.length() > Statement.MAX_TEXT || counters.isFull() || !admission.cameBefore(hash)) {
      return null;
    }
    QueuedEvent first = new QueuedEvent(channel, logger, level, format, exception);
    if (exception != null) {
      HostCalls.findExceptionMessage(first, event, details);
    }
    admission.admit(logger, format);
    return counters.insert(hash, first);
  }

  private <E> void enqueue(
      int channel,
      String logger,
      Level level,
      String text,
      boolean knownBuilt,
      @Nullable String exception,
      long size,
      E event,
      EventDetails<E> details) {
    int room = EventQueue.room(Math.max(0, level.ordinal() - Level.INFO.ordinal()));
    if (!queue.isFull(room)) {
      boolean cut = text.length() > Statement.MAX_TEXT;
      QueuedEvent queued =
          new QueuedEvent(channel, logger, level, HostCalls.prefix(text), exception);
      queued.knownBuilt = knownBuilt || cut;
      queued.size = cut ? bytesOf(size, text) : size;
      if (exception != null) {
        HostCalls.findExceptionMessage(queued, event, details);
      }
      String[] keys = settings.contextKeys;
      if (keys != null && channel == EVENTS) {
        queued.context = HostCalls.context(event, details, keys);
      }
      if (queue.offer(queued, room)) {
        return;
      }
    }
    shed.add(channel, logger, level, bytesOf(size, text));
  }

  static long bytesOf(long size, String text) {
    return size >= 0 ? size : Size.bytes(size, TextSize.utf8(text));
  }

  public boolean isEnabled() {
    return settings.enabled;
  }

  public synchronized void setEnabled(boolean enabled) {
    settings.enabled = enabled;
  }

  public synchronized void use(Rules rules) {
    shed.use(rules);
    settings.use(rules);
  }

  /** Hands over every queued event and context value that came before this call. */
  public void drain(Sink to) {
    contexts.drain(to);
    admission.noteQueued(queue.drain(to));
  }

  /** Hands over all that was counted in place before this call. */
  public void harvest(Sink to) {
    counters.harvest(to);
    shed.harvest(to);
    contexts.harvest(to);
  }

  /** Once a tick, after a harvest. */
  public void tidy(Sink to) {
    counters.tidy(to, admission::keep);
    admission.endTick();
    shed.tidy(to);
  }
}
