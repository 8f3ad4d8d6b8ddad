package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.lang.invoke.VarHandle;
import org.jspecify.annotations.Nullable;

/**
 * Takes to the summarizer all that a counter cannot hold: context values, samples of messages, and
 * whole events whose statement is not known yet or has no counter. Any thread may add and none
 * waits; only the summarizer drains.
 */
public final class Backlog {
  /** Receives all that was captured. A call that throws has taken nothing, and is repeated. */
  public interface Sink extends Counter.Harvest {
    /** Returns false if the event must wait for its code to be read. */
    boolean queued(QueuedEvent event);

    /** Receives one context value of an event that was counted. It must throw no exception. */
    void valued(Counter counter, String key, String value);

    /** Receives the message of a counted event, which stands for {@code weight} of them. */
    void sampled(Counter counter, String message, int weight);

    void shed(LogType type, Level level, long events, long bytes);

    /** Receives the number of events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** A message to mine a variant from. */
  private static final class Sample extends QueueEntry {
    private final Counter counter;
    private final String message;
    private final int weight;

    Sample(Counter counter, String message, int weight) {
      this.counter = counter;
      this.message = message;
      this.weight = weight;
    }

    @Override
    int footprint() {
      return 32 + footprint(message);
    }

    @Override
    boolean deliver(Sink to) {
      to.sampled(counter, message, weight);
      return true;
    }
  }

  private final EventQueue queue;
  private final ContextPages contexts;
  private final ShedCounters shed = new ShedCounters(Rules.DEFAULT);

  /** Not volatile, because the atomic add of each call keeps the compiler from caching it. */
  private String @Nullable [] contextKeys;

  Backlog(Runnable wake) {
    queue = new EventQueue(wake);
    contexts = new ContextPages(queue, Math.min(32, Counter.STRIPES));
  }

  boolean wantsContext() {
    return contextKeys != null;
  }

  /** Adds what else is wanted of an event that the counter has counted. */
  <E> void addDetails(Counter counter, E event, EventDetails<E> details) {
    String[] keys = contextKeys;
    if (keys != null && counter.channel.hasEvents()) {
      contexts.add(counter, keys, event, details);
    }
    int weight = counter.channel == Channel.EVENTS ? counter.statement.drawText() : 0;
    if (weight > 0) {
      Sample sample = new Sample(counter, HostCalls.messageToMine(event, details), weight);
      queue.offer(sample, EventQueue.room(0) / 2);
    }
  }

  /** Queues a whole event, or returns false if there is no room. */
  @SuppressWarnings("ReferenceEquality") // whether the text is the format string itself
  <E> boolean addEvent(Counter counter, long bytes, E event, EventDetails<E> details) {
    LiveStatement statement = counter.statement;
    int room = EventQueue.room(Math.max(0, statement.logger.level.compareTo(Level.INFO)));
    if (queue.isFull(room)) {
      return false;
    }
    QueuedEvent copy = new QueuedEvent(counter, bytes);
    if (statement.statement().origin() == Statement.Origin.TEXT || !statement.isConfirmed()) {
      String format = details.format(event);
      CharSequence text = details.text(event, format);
      copy.text = shorten(text);
      copy.hasArguments = details.hasArguments(event, format, text);
      // Most messages are their own text, and a burst of them has room for only one copy of each.
      boolean isOwnText = text == format && details.exception(event) == null;
      copy.message = isOwnText ? copy.text : HostCalls.messageToMine(event, details);
    }
    String[] keys = contextKeys;
    if (keys != null && counter.channel.hasEvents()) {
      copy.context = HostCalls.context(event, details, keys);
    }
    return queue.offer(copy, room);
  }

  /**
   * Counts an event that the queue had no room for, as exactly as is still possible: without its
   * context, else by its logger, else by its type.
   */
  void shed(Counter counter, long bytes) {
    LiveLogger logger = counter.statement.logger;
    if (counter.add(bytes) || logger.unknown.counter(counter.channel, null).add(bytes)) {
      if (wantsContext() && counter.channel.hasEvents()) {
        contexts.noteShed();
      }
    } else {
      shed.add(logger.rawName, logger.level, counter.channel.hasEvents() ? 1 : 0, bytes);
    }
  }

  void use(Rules rules) {
    shed.use(rules);
    // Interned, so that the MDC's map finds the application's constant without comparing
    // characters.
    String[] keys = rules.contextKeys().stream().map(String::intern).toArray(String[]::new);
    VarHandle.storeStoreFence();
    contextKeys = keys.length == 0 ? null : keys;
  }

  /** Hands over what came before this call. See {@link EventQueue#drain} for {@code first}. */
  public void drain(Sink to, Runnable first) {
    contexts.drain(to);
    queue.drain(to, first);
  }

  /** Hands over the numbers of what was shed. */
  public void harvest(Sink to) {
    shed.harvest(to);
    contexts.harvest(to);
  }

  void tidy(Sink to) {
    shed.tidy(to);
  }

  /** Keeps both ends, where templates are anchored. Of a burst, less is kept, so that all fits. */
  private String shorten(CharSequence text) {
    return text.length() > Statement.MAX_TEXT && queue.isFull(EventQueue.ROOM_FOR_LONG_TEXTS)
        ? Message.cutShort(text)
        : Message.abridge(text);
  }
}
