package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.live.LiveStatement;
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

    /** Receives the number of events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** Something that waits for the summarizer. */
  abstract static class Entry extends QueueEntry {
    /** If this returns false or throws an Error, it is called again later. */
    abstract boolean deliver(Sink to);
  }

  /** A message to mine a variant from. */
  private static final class Sample extends Entry {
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

  /**
   * While the queue holds less than this, a long text is copied with several thousand characters.
   */
  private static final int ROOM_FOR_LONG_TEXTS = 600_000;

  /**
   * Beyond that, room for a burst of 10,000 messages of the greatest length, at 1,160 bytes each.
   */
  static final int ROOM = ROOM_FOR_LONG_TEXTS + 11_700_000;

  /**
   * Each of WARN and ERROR has this much more, so that a flood at lower levels cannot crowd it out.
   */
  private static final int RESERVE = 300_000;

  /** Waking a thread costs microseconds, so it is done once for some thousands of events. */
  private static final int WAKE_AT = 1 << 20;

  private final BoundedQueue<Entry> queue = new BoundedQueue<>();
  private final ContextPages contexts = new ContextPages(this, ContextPages.STRIPES);
  private final Runnable wake;

  /** Not volatile, because the atomic add of each call keeps the compiler from caching it. */
  private String @Nullable [] contextKeys;

  Backlog(Runnable wake) {
    this.wake = wake;
  }

  /** Whether the code of the waiting events should be read now, before there is no room. */
  public boolean isFillingUp() {
    return isFull(ROOM / 3);
  }

  boolean isFull(int room) {
    return queue.bytes() >= room;
  }

  /** False if the queue holds {@code room} bytes already. */
  boolean offer(Entry entry, int room) {
    int before = queue.bytes();
    if (before >= room) {
      return false;
    }
    queue.add(entry);
    if (before / WAKE_AT != (before + entry.charged) / WAKE_AT) {
      wake.run();
    }
    return true;
  }

  boolean wantsContext() {
    return contextKeys != null;
  }

  /** Adds what else is wanted of an event that the counter has counted. */
  <E> void addDetails(Counter counter, E event, EventDetails<E> details) {
    String[] keys = contextKeys;
    if (keys != null && counter.channel().hasEvents()) {
      contexts.add(counter, keys, event, details);
    }
    int weight =
        counter.channel().kind() == Channel.Kind.EVENTS ? counter.statement().drawText() : 0;
    if (weight > 0) {
      Sample sample = new Sample(counter, HostCalls.messageToMine(event, details), weight);
      offer(sample, ROOM / 2);
    }
  }

  /** Queues a whole event, or returns false if there is no room. */
  @SuppressWarnings("ReferenceEquality") // whether the text is the format string itself
  <E> boolean addEvent(
      Counter counter, long bytes, long @Nullable [] writes, E event, EventDetails<E> details) {
    LiveStatement statement = counter.statement();
    int room = ROOM + RESERVE * Math.max(0, statement.logger.level.compareTo(Level.INFO));
    if (isFull(room)) {
      return false;
    }
    QueuedEvent copy = new QueuedEvent(counter, bytes, writes == null ? null : Writes.copy(writes));
    if (statement.isText() || !statement.isConfirmed()) {
      String format = details.format(event);
      CharSequence text = details.text(event, format);
      copy.text = shorten(text);
      copy.hasArguments = details.hasArguments(event, format, text);
      // Most messages are their own text, and a burst of them has room for only one copy of each.
      boolean isOwnText = text == format && details.exception(event) == null;
      copy.message = isOwnText ? copy.text : HostCalls.messageToMine(event, details);
    }
    String[] keys = contextKeys;
    if (keys != null && counter.channel().hasEvents()) {
      copy.context = HostCalls.context(event, details, keys);
    }
    return offer(copy, room);
  }

  /** Notes an event that was counted without its context values. */
  void noteDetailsShed(Counter counter) {
    if (wantsContext() && counter.channel().hasEvents()) {
      contexts.noteShed();
    }
  }

  void use(Rules rules) {
    // Interned, so that the MDC's map finds the application's constant without comparing
    // characters.
    String[] keys = rules.contextKeys().stream().map(String::intern).toArray(String[]::new);
    VarHandle.storeStoreFence();
    contextKeys = keys.length == 0 ? null : keys;
  }

  /**
   * Hands over what came before this call. What the sink does not take yet comes again the next
   * time.
   *
   * @param first is run once it is settled which events those are, and before any is handed over
   */
  public void drain(Sink to, Runnable first) {
    contexts.drain(to);
    Entry last = queue.last();
    first.run();
    queue.visit(
        last,
        entry -> {
          try {
            entry.isDone = entry.deliver(to);
          } catch (RuntimeException wouldComeAgain) {
            // Unlike a lack of heap or stack, this would recur and block the queue.
            entry.isDone = true;
            throw wouldComeAgain;
          }
        });
    contexts.harvest(to);
  }

  /** Keeps both ends, where templates are anchored. Of a burst, less is kept, so that all fits. */
  private String shorten(CharSequence text) {
    return text.length() > Statement.MAX_TEXT && isFull(ROOM_FOR_LONG_TEXTS)
        ? Message.cutShort(text)
        : Message.abridge(text);
  }
}
