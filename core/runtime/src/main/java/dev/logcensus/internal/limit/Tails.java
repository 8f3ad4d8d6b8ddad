package dev.logcensus.internal.limit;

import dev.logcensus.internal.statement.Statement;
import java.nio.charset.StandardCharsets;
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
    final long id;
    final AtomicInteger wanted;
    final CountDownLatch missing;
    final Queue<String> events = new ConcurrentLinkedQueue<>();

    /** The first appender to write the statement. Others would give the same events again. */
    final AtomicReference<@Nullable Object> output = new AtomicReference<>();

    TailRequest(long id, int count) {
      this.id = id;
      this.wanted = new AtomicInteger(count);
      this.missing = new CountDownLatch(count);
    }
  }

  private final List<TailRequest> requests = new CopyOnWriteArrayList<>();
  private volatile boolean isActive;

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
    TailRequest request = new TailRequest(statement.id(), count);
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
   * Shows what an appender has made of an event of the statement with this id.
   *
   * @param output tells the appenders apart
   * @param text is asked at most once for each caller that waits, and only for its statement
   */
  public void offer(long id, Object output, Supplier<String> text) {
    for (TailRequest request : requests) {
      if (request.id == id
          && request.output.updateAndGet(first -> first == null ? output : first) == output
          && request.wanted.getAndDecrement() > 0) {
        request.events.add(cut(text.get()));
        request.missing.countDown();
      }
    }
  }

  /**
   * Returns only a little more than a tail keeps, since an event may have megabytes.
   *
   * @param written text, or its bytes in UTF-8
   */
  public static String startOf(Object written) {
    if (written instanceof byte[] bytes) {
      return new String(bytes, 0, Math.min(bytes.length, MOST_BYTES), StandardCharsets.UTF_8);
    }
    CharSequence text = (CharSequence) written;
    return text.subSequence(0, Math.min(text.length(), MOST_CHARS + 1)).toString();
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
