package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.LimitLines;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Writes the lines about one limit to the application's own log: one when it begins, one a minute
 * with the number held back, and one when it ends. They leave out the template, so that a search
 * for the statement's words finds only its real events.
 *
 * <p>A rate has these for each statement. A sample and a rate of traces have them once, since they
 * also act on quiet statements, which would otherwise get more lines than they lose.
 */
public final class LimitNotices {
  private static final long MINUTE_MILLIS = 60_000;

  /** After so many minutes without a suppressed event, a rule says that the flood is over. */
  private static final int QUIET_MINUTES = 5;

  final Limit limit;

  private final String subject;
  private final Ticker ticker;

  /** Runs the writing on another thread. */
  private final Consumer<Runnable> writer;

  private final Verdict passesAndNeedsLog = new Verdict(false, this, null);
  private final Verdict suppressedAndNeedsLog = new Verdict(true, this, null);
  private final AtomicBoolean hasBegun = new AtomicBoolean();
  private volatile boolean isClosed;
  private volatile @Nullable Consumer<String> log;

  /** Set each second, so that the log follows a reconfiguration of the framework. */
  private volatile boolean needsLog = true;

  private volatile long reportedAt;
  private final LongAdder heldBack = new LongAdder();

  // What that sum was at the first line, and at the last lines of each other kind. The limiter's
  // lock guards these.
  private volatile long sumAtBeginning;
  private long sumAtTotal;
  private long sumAtReport;
  private int quietMinutes;

  LimitNotices(String subject, Limit limit, Ticker ticker, Consumer<Runnable> writer) {
    this.subject = subject;
    this.limit = limit;
    this.ticker = ticker;
    this.writer = writer;
  }

  /** Notes an event that was counted as suppressed. */
  public Verdict suppressed() {
    heldBack.increment();
    return needsLog && !isClosed ? suppressedAndNeedsLog : Verdict.SUPPRESSED;
  }

  Verdict omitted(TraceOmitted note) {
    Verdict verdict = new Verdict(false, needsLog ? this : null, note);
    heldBack.increment();
    return verdict;
  }

  /** A limit for an id that an operator names is announced at once, and others when they act. */
  Verdict passed() {
    return limit.statement != null && needsLog && isInForce() ? passesAndNeedsLog : Verdict.PASSES;
  }

  boolean isInForce() {
    return !isClosed && !limit.hasEnded(ticker);
  }

  boolean isClosed() {
    return isClosed;
  }

  /** Has the limit hold back nothing more. {@link #end} is still to be called. */
  void close() {
    isClosed = true;
  }

  boolean hasBegun() {
    return hasBegun.get();
  }

  /** Returns how much was held back since the line that announced the limit. */
  long total() {
    return heldBack.sum() - sumAtBeginning;
  }

  /**
   * Takes the log to write to, on a logging thread. That thread writes the first line itself, ahead
   * of its own event, so that even a JVM that ends right afterwards has dropped nothing in silence.
   * The exception is a {@link BlockingLog}.
   */
  void useLog(Consumer<String> latest) {
    needsLog = false;
    log = latest;
    if (!hasBegun.get()) {
      long now = ticker.steadyMillis();
      reportedAt = now;
      if (hasBegun.compareAndSet(false, true)) {
        String effect =
            isOfTraces()
                ? "Its other events are written with a note in place of the trace."
                : "Events beyond that are counted, but not written.";
        write(
            "is " + limit.describe(now) + ". " + effect,
            latest instanceof BlockingLog ? writer : Runnable::run);
      }
    }
  }

  /** Writes any line that is due. It is called about once a second. */
  void tick() {
    needsLog = true;
    long now = ticker.steadyMillis();
    if (!hasBegun.get() || now - reportedAt < MINUTE_MILLIS) {
      return;
    }
    reportedAt = now;
    long unreported = heldBack.sum() - sumAtReport;
    if (unreported > 0) {
      write(
          "had %s in the last minute. It is %s.%s"
              .formatted(
                  amount(unreported), limit.describe(now), sumRemark() + limit.missingKeys()),
          writer);
      sumAtReport += unreported;
      quietMinutes = 0;
    } else if (!limit.isTemporary()
        && limit.rule.remedy() instanceof Rate
        && ++quietMinutes >= QUIET_MINUTES) {
      end(lifted("it has kept within its rate for " + QUIET_MINUTES + " minutes"));
    }
  }

  /** Writes the total, unless it is the one that this method wrote last. */
  void writeTotal() {
    long sum = heldBack.sum();
    if (hasBegun.get() && sum != sumAtTotal) {
      sumAtTotal = sum;
      write(
          "has had "
              + amount(sum - sumAtBeginning)
              + " so far."
              + sumRemark()
              + limit.missingKeys(),
          writer);
    }
  }

  /** Returns the outcome for {@link #end} where no limit of this kind follows. */
  String lifted(String reason) {
    String outcome =
        isOfTraces()
            ? "has its stack traces again: "
            : limit.rule.remedy() instanceof Sample
                ? "is no longer sampled by this limit: "
                : "is written in full again: ";
    return outcome + reason;
  }

  /**
   * Writes the last line, and drops the reference to the application's logger.
   *
   * @param outcome completes the sentence "The statement ..."
   */
  void end(String outcome) {
    if (hasBegun.get()) {
      long sum = heldBack.sum();
      write(
          outcome + ". It had " + amount(sum - sumAtBeginning) + " in all." + sumRemark(), writer);
      sumAtBeginning = sum;
      sumAtTotal = sum;
      sumAtReport = sum;
      quietMinutes = 0;
      log = null;
      hasBegun.set(false);
      needsLog = true;
    }
  }

  boolean isOfTraces() {
    return limit.rule.remedy() instanceof TraceRate;
  }

  private void write(String text, Consumer<Runnable> through) {
    Consumer<String> current = log;
    if (current != null) {
      String line = LimitLines.PREFIX + subject + " " + text;
      through.accept(() -> current.accept(line));
    }
  }

  private String amount(long count) {
    return count
        + (isOfTraces() ? " stack trace" : " event")
        + (count == 1 ? "" : "s")
        + (isOfTraces() ? " omitted" : " suppressed");
  }

  private String sumRemark() {
    boolean isOfOne = limit.rule.remedy() instanceof Rate || !limit.rule.id().isEmpty();
    return isOfOne ? "" : " The count is of these statements together.";
  }
}
