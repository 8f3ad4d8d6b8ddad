package dev.logcensus.internal.capture;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.destination.Destinations;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.limit.LimitNotices;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.limit.StatementLimits;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.limit.TraceOmitted;
import dev.logcensus.internal.limit.Verdict;
import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.live.LiveLogger;
import dev.logcensus.internal.live.LiveStatement;
import dev.logcensus.internal.live.StatementTable;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.LimitLines;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * The path of every log event: {@linkplain #find find} its statement, {@linkplain #ask ask} that
 * statement's limit, and {@linkplain #count count} it. Any thread may call, and none waits.
 *
 * <p>An event is counted in exactly one place. That is its statement's counter, or else the {@link
 * Backlog}.
 */
public final class Capture {
  private final StatementTable statements = new StatementTable();
  private final CauseCache causes = new CauseCache();
  private final Destinations destinations = new Destinations();
  private final Tails tails = new Tails();
  private final CodeRequests requests;
  private final StackRequests stacks;
  private final Backlog backlog;
  private final Limiter limiter;
  private final Faults faults;

  /** Not volatile, because the atomic add of each call keeps the compiler from caching it. */
  private boolean enabled = true;

  /** Whether any event was asked about before a bridge. A thread needs only its own write. */
  private boolean hasBridges;

  /** {@code wake} is run, on a logging thread, when there is work for the census's thread. */
  public Capture(Limiter limiter, Runnable wake, Faults faults) {
    this.requests = new CodeRequests(wake);
    this.stacks = new StackRequests(statements, requests, limiter);
    this.backlog = new Backlog(wake);
    this.limiter = limiter;
    this.faults = faults;
  }

  /**
   * Puts an event to its statement's limit, before it is written. If it is suppressed, it has been
   * counted. If it passes, {@link #count} need not find it again.
   *
   * @param format the answer of {@link EventDetails#format}, here and below
   */
  public <E> Verdict ask(
      String logger, Level level, String format, E event, EventDetails<E> details) {
    if (details.isTraceOmitted(event)
        || (hasBridges && CarriedAnswer.isForAnyText(logger, level))) {
      return Verdict.PASSES;
    }
    LiveStatement plain = find(logger, level, format, true, event, details);
    if (plain == null) {
      return Verdict.PASSES;
    }
    LiveStatement statement = plain.with(details.exception(event));
    Cause cause = causes.of(details.thrown(event));
    Counter counter = statement.counter(Channel.SUPPRESSED, cause);
    StatementLimits limits = statement.limits(limiter);
    String key = limits.sampleKey();
    LimitNotices refusal =
        limits.refusal(
            key == null ? null : HostCalls.sampleValue(event, details, key), cause, counter);
    if (refusal != null && add(counter, 0, null, event, details)) {
      return refusal.suppressed();
    }
    // Without words in the format string, the finished event may have more text than its call.
    boolean mayShowMore = statement.isText() && EventDetails.isWordless(format);
    CarriedAnswer.put(logger, level, format, mayShowMore ? null : counter);
    boolean mayOmit = cause != null && details.mayReplaceThrown(event);
    return limits.passed(mayOmit ? details.thrown(event) : null, cause, counter);
  }

  /** Whether {@link #ask} has just let this thread's event pass. */
  public boolean hasPassed(String logger, Level level, String format) {
    return CarriedAnswer.isFor(logger, level, format);
  }

  /**
   * Says that the event that has just passed goes on to another logger or framework, perhaps with
   * other text. It is not asked about again there.
   */
  public void crossesBridge() {
    hasBridges = true;
    CarriedAnswer.forAnyText();
  }

  /** Says that such an event's call has ended, whether or not the far side has counted it. */
  public void leftBridge() {
    CarriedAnswer.forget();
  }

  /** Counts an event, after it was written. {@code writes} are its {@link Writes}. */
  public <E> void count(
      String logger, Level level, String format, long[] writes, E event, EventDetails<E> details) {
    Channel channel =
        Writes.count(writes) == 0 ? Channel.EVENTS : destinations.of(writes, 0).events;
    Counter asked = limiter.isActive() ? CarriedAnswer.take(logger, level, format) : null;
    Counter counter =
        asked != null
            ? asked.statement().counter(channel, asked.cause())
            : counterOf(channel, logger, level, format, event, details);
    if (counter == null) {
      return;
    }
    addWrites(counter, writes, event, details);
    if (counter.cause() != null && details.attached(event) instanceof TraceOmitted note) {
      Counter omitted = counter.statement().counter(Channel.OMITTED, null);
      int noteBytes = note.toString().length();
      if (!add(omitted, noteBytes, null, event, details)) {
        addOrShed(omitted, noteBytes);
      }
    }
  }

  /** Adds writes that came at another time than their event was counted, or on another thread. */
  public <E> void countWrites(
      String logger, Level level, long[] writes, E event, EventDetails<E> details) {
    LiveStatement statement = find(logger, level, details.format(event), false, event, details);
    if (statement != null) {
      Channel channel = destinations.of(writes, 0).writes;
      addWrites(
          statement.with(details.exception(event)).counter(channel, null), writes, event, details);
    }
  }

  /** Shows what an appender has made of an event to those who wait for its statement. */
  public <E> void tail(
      String logger,
      Level level,
      E event,
      EventDetails<E> details,
      Object output,
      Supplier<String> text) {
    LiveStatement statement = find(logger, level, details.format(event), false, event, details);
    if (statement != null && !statement.isUnknown()) {
      tails.offer(statement.with(details.exception(event)).statement().id(), output, text);
    }
  }

  /** Sees an event on the caller's thread, for its stack. Another thread will count it. */
  public <E> void notice(String logger, Level level, E event, EventDetails<E> details) {
    find(logger, level, details.format(event), true, event, details);
  }

  private <E> @Nullable Counter counterOf(
      Channel channel,
      String logger,
      Level level,
      String format,
      E event,
      EventDetails<E> details) {
    LiveStatement statement = find(logger, level, format, true, event, details);
    if (statement == null) {
      return null;
    }
    String exception = details.exception(event);
    return exception == null
        ? statement.counter(channel, null)
        : statement.with(exception).counter(channel, causes.of(details.thrown(event)));
  }

  /**
   * Finds the statement of an event, but for its exception: by the identity of its format string,
   * else by its logger's templates, else by its stack. Null for what does not count: a notice of a
   * limit, and everything while the census is turned off.
   *
   * @param mayWalk false where another step of the same event takes its stack
   */
  @SuppressWarnings("ReferenceEquality") // only the instance that was passed can be a constant
  private <E> @Nullable LiveStatement find(
      String name, Level level, String format, boolean mayWalk, E event, EventDetails<E> details) {
    if (!enabled) {
      return null;
    }
    LiveLogger logger = statements.logger(name, level);
    LiveStatement statement = statements.ofConstant(logger, format);
    if (statement == null || statement.isRefuted()) {
      if (LimitLines.isOne(format)) {
        return null;
      }
      CharSequence text = details.text(event, format);
      boolean isNewFormat = statement == null && text == format;
      boolean mayAsk = mayWalk && !logger.isIgnored;
      statement = statements.matching(logger, text, details.hasArguments(event, format, text));
      if (mayAsk
          && isNewFormat
          && (statement == null || (statement.isText() && logger.hidesConstants()))
          && Constants.mayBeOne(format)) {
        return stacks.presumeConstant(logger, format, event, details);
      }
      if (statement == null) {
        return mayAsk ? stacks.findByStack(logger, format, text, event, details) : logger.unknown;
      }
    }
    if (mayWalk) {
      stacks.sample(statement, format, event, details);
    }
    return statement;
  }

  /** Adds the first of the writes to the counter, and the rest to others of its statement. */
  private <E> void addWrites(Counter counter, long[] writes, E event, EventDetails<E> details) {
    long bytes = Writes.count(writes) == 0 ? 0 : Writes.bytes(writes, 0);
    long[] more = Writes.hasMore(writes) ? writes : null;
    if (!add(counter, bytes, more, event, details)) {
      // The backlog has no room, so the event is counted as exactly as is still possible.
      addOrShed(counter, bytes);
      addRest(counter.statement(), more);
      backlog.noteDetailsShed(counter);
    }
  }

  /** False if the event is not counted, since its counter and the backlog are full. */
  private <E> boolean add(
      Counter counter, long bytes, long @Nullable [] more, E event, EventDetails<E> details) {
    if (counter.statement().countsInPlace(backlog.wantsContext()) && counter.add(bytes)) {
      addRest(counter.statement(), more);
      backlog.addDetails(counter, event, details);
      return true;
    }
    return backlog.addEvent(counter, bytes, more, event, details);
  }

  /** Adds all but the bytes of the first write. */
  private void addRest(LiveStatement statement, long @Nullable [] writes) {
    for (int i = 0; writes != null && i < Writes.count(writes); i++) {
      Destination destination = destinations.of(writes, i);
      if (i > 0) {
        addOrShed(statement.counter(destination.writes, null), Writes.bytes(writes, i));
      }
      if (Writes.traceBytes(writes, i) > 0) {
        addOrShed(statement.counter(destination.traces, null), Writes.traceBytes(writes, i));
      }
    }
  }

  private void addOrShed(Counter counter, long bytes) {
    if (!counter.add(bytes)) {
      statements.shed(counter.statement().logger, counter.channel(), bytes);
    }
  }

  /** Counts an internal error that a caller has caught. */
  public void failed(Throwable fault) {
    faults.add(fault);
  }

  public boolean isEnabled() {
    return enabled;
  }

  public synchronized void setEnabled(boolean isEnabled) {
    enabled = isEnabled;
  }

  public synchronized void use(Rules rules) {
    statements.use(rules);
    backlog.use(rules);
    destinations.setBytesFrom(rules.bytesFrom());
  }

  /** Evicts statements and renews the ration. It is called once a second, after a harvest. */
  public void tick(Counter.Harvest to) {
    statements.tidy(to);
    stacks.renewRation();
  }

  public StatementTable statements() {
    return statements;
  }

  public CodeRequests requests() {
    return requests;
  }

  public Backlog backlog() {
    return backlog;
  }

  public Destinations destinations() {
    return destinations;
  }

  public Tails tails() {
    return tails;
  }
}
