package dev.logcensus.internal.limit;

import dev.logcensus.internal.statement.Statement;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the lines about one limited statement to the application's own log: one when the limit
 * begins, one a minute with the number held back, and one when it ends. They leave out the
 * template, so that a search for the statement's words finds only its real events.
 */
final class LimitNotices {
  private static final long MINUTE_MILLIS = 60_000;

  /** After so many minutes without a suppressed event, a rule says that the flood is over. */
  private static final int QUIET_MINUTES = 5;

  private final String id;
  private final Limit limit;
  private final AtomicBoolean hasBegun = new AtomicBoolean();
  private volatile @Nullable Consumer<String> log;

  /** Set each second, so that the log follows a reconfiguration of the framework. */
  private volatile boolean needsLog = true;

  private volatile long reportedAt;

  private final LongAdder suppressed = new LongAdder();

  // What that sum was at the first line, and at the last lines of each other kind. The limiter's
  // lock guards these.
  private volatile long sumAtBeginning;
  private long sumAtTotal;
  private long sumAtReport;
  private int quietMinutes;

  LimitNotices(Statement statement, Limit limit) {
    this.id = statement.hexId();
    this.limit = limit;
  }

  boolean needsLog() {
    return needsLog;
  }

  boolean hasBegun() {
    return hasBegun.get();
  }

  /** Returns the events that were suppressed since the line that announced the limit. */
  long total() {
    return suppressed.sum() - sumAtBeginning;
  }

  /**
   * Takes the log to write to, on a logging thread. That thread writes the first line itself, in
   * place of its own event, so that even a JVM that ends right afterwards has dropped nothing in
   * silence. The exception is a {@link BlockingLog}.
   */
  void useLog(Consumer<String> latest, long nowMillis, Consumer<Runnable> writer) {
    needsLog = false;
    log = latest;
    if (!hasBegun.get()) {
      reportedAt = nowMillis;
      if (hasBegun.compareAndSet(false, true)) {
        write(
            "is "
                + limit.describe(nowMillis)
                + ". Events beyond that are counted, but not written.",
            latest instanceof BlockingLog ? writer : Runnable::run);
      }
    }
  }

  void addSuppressed() {
    suppressed.increment();
  }

  /**
   * Writes any line that is due. It is called about once a second, and {@code writer} runs the
   * writing on another thread.
   */
  void tick(long nowMillis, Consumer<Runnable> writer) {
    needsLog = true;
    if (!hasBegun.get() || nowMillis - reportedAt < MINUTE_MILLIS) {
      return;
    }
    reportedAt = nowMillis;
    long unreported = suppressed.sum() - sumAtReport;
    if (unreported > 0) {
      write(
          "had "
              + events(unreported)
              + " suppressed in the last minute. It is "
              + limit.describe(nowMillis)
              + ".",
          writer);
      sumAtReport += unreported;
      quietMinutes = 0;
    } else if (!limit.isTemporary() && ++quietMinutes >= QUIET_MINUTES) {
      end(inFull("it has kept within its rate for " + QUIET_MINUTES + " minutes"), writer);
    }
  }

  /** Writes the total, unless it is the one that this method wrote last. */
  void writeTotal(Consumer<Runnable> writer) {
    long sum = suppressed.sum();
    if (hasBegun.get() && sum != sumAtTotal) {
      sumAtTotal = sum;
      write("has had " + events(sum - sumAtBeginning) + " suppressed so far.", writer);
    }
  }

  static String inFull(String reason) {
    return "is written in full again: " + reason;
  }

  /**
   * Writes the last line, and drops the reference to the application's logger.
   *
   * @param outcome completes the sentence "The statement ..."
   */
  void end(String outcome, Consumer<Runnable> writer) {
    if (hasBegun.get()) {
      long sum = suppressed.sum();
      write(outcome + ". It had " + events(sum - sumAtBeginning) + " suppressed in all.", writer);
      sumAtBeginning = sum;
      sumAtTotal = sum;
      sumAtReport = sum;
      quietMinutes = 0;
      log = null;
      hasBegun.set(false);
      needsLog = true;
    }
  }

  private void write(String text, Consumer<Runnable> writer) {
    Consumer<String> current = log;
    if (current != null) {
      String line = line(text);
      writer.accept(() -> current.accept(line));
    }
  }

  private String line(String text) {
    return LimitLines.PREFIX + "statement " + id + " " + text;
  }

  private static String events(long count) {
    return count == 1 ? "1 event" : count + " events";
  }
}
