package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.LimitLines;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Copies the next events of a statement as an appender writes them, for as long as somebody waits
 * for them. Any thread may offer, and none waits.
 */
public final class Tails {
  /** A longer event is cut short. This holds a stack trace of some 500 frames. */
  public static final int MOST_CHARS = 64 * 1024;

  /** Enough for more than that many characters of any kind. */
  public static final int MOST_BYTES = 4 * MOST_CHARS;

  public static final int MOST_EVENTS = 100;

  private static final int MOST_REQUESTS = 4;

  private static final class TailRequest {
    final Statement statement;
    final Wordings wordings;
    final AtomicInteger wanted;
    final CountDownLatch missing;
    final Queue<String> events = new ConcurrentLinkedQueue<>();

    /** The first appender to write the statement. Others would give the same events again. */
    final AtomicReference<@Nullable Object> output = new AtomicReference<>();

    TailRequest(Statement statement, int count, Wordings wordings) {
      this.statement = statement;
      this.wordings = wordings;
      this.wanted = new AtomicInteger(count);
      this.missing = new CountDownLatch(count);
    }
  }

  private final Capture capture;
  private final List<TailRequest> requests = new CopyOnWriteArrayList<>();
  private volatile boolean isActive;

  public Tails(Capture capture) {
    this.capture = capture;
  }

  /** Whether somebody is waiting for events. */
  public boolean isActive() {
    return isActive;
  }

  /**
   * Returns when {@code count} events were written or the time is up, and keeps nothing.
   *
   * @throws IllegalStateException if too many callers are waiting already
   */
  public List<String> await(Statement statement, int count, Duration longest) {
    TailRequest request = new TailRequest(statement, count, new Wordings(capture));
    add(request);
    try {
      boolean unused = request.missing.await(longest.toMillis(), TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    } finally {
      remove(request);
    }
    return List.copyOf(request.events);
  }

  /**
   * Shows what an appender has made of an event.
   *
   * @param output tells the appenders apart
   * @param text is asked at most once for each caller that waits, and only for its statement
   */
  public <E> void offer(
      String logger,
      Level level,
      String format,
      @Nullable String exception,
      E event,
      EventDetails<E> details,
      Object output,
      Supplier<String> text) {
    for (TailRequest request : requests) {
      Statement wanted = request.statement;
      if (wanted.level() != level
          || LimitLines.isOne(format)
          || !wanted.logger().equals(GeneratedNames.logger(logger))) {
        continue;
      }
      Object wording = request.wordings.of(logger, level, format, event, details);
      if (wording != null
          && Wordings.statement(wording, logger, level, exception).id() == wanted.id()
          && request.output.updateAndGet(first -> first == null ? output : first) == output
          && request.wanted.getAndDecrement() > 0) {
        request.events.add(cut(text.get()));
        request.missing.countDown();
      }
    }
  }

  private static String cut(String text) {
    return text.length() <= MOST_CHARS ? text : text.substring(0, MOST_CHARS) + "… (cut short)\n";
  }

  private synchronized void add(TailRequest request) {
    if (requests.size() >= MOST_REQUESTS) {
      throw new IllegalStateException(
          MOST_REQUESTS + " tails are running already; try again later");
    }
    requests.add(request);
    isActive = true;
  }

  private synchronized void remove(TailRequest request) {
    requests.remove(request);
    isActive = !requests.isEmpty();
  }
}
