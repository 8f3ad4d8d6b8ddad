package dev.logcensus.internal.capture;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.TextSize;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * The entry point for every log event. Any thread may record, and none waits. An event is counted
 * in exactly one place: the counter of its format string, the counter of the known template that
 * its text fits, the queue, or, if all those are full, the {@link ShedCounters}. The methods that
 * collect from these are for the summarizer, one thread at a time.
 *
 * <p>This is a record because HotSpot trusts a record's fields not to change: for an appender that
 * holds its capture in a constant, the tables are constants too.
 */
public record Capture(
    CaptureSettings settings,
    CounterAdmission admission,
    CounterTable counters,
    KnownTemplates templates,
    CauseCache causes,
    ContextPages contexts,
    EventCopier copier,
    ShedCounters shed,
    ByteSources byteSources,
    BackgroundWrites backgroundWrites,
    Faults faults) {

  /**
   * The channel of events, with the bytes that are known when they are counted. Every other channel
   * carries only bytes, which an appender wrote at another time or on another thread.
   */
  public static final int EVENTS = 0;

  /** The channel of other writes on the thread that logged the event. */
  public static final int CALLER_WRITES = 1;

  /** The channel of what the threads of asynchronous appenders write. */
  public static final int BACKGROUND_WRITES = 2;

  /** Takes the place of that channel for an event that was logged several seconds before. */
  public static final int LATE_WRITES = 3;

  /**
   * The channel of calls whose events will be counted on another thread. Nothing on it counts: it
   * only lets the summarizer see their stacks.
   */
  public static final int CALLS = 4;

  /** Receives all that was captured. A call that throws has taken nothing, and is repeated. */
  public interface Sink extends Counter.Harvest {
    void queued(QueuedEvent event);

    /**
     * Receives one context value of an event that {@code counter} has counted. It must throw no
     * exception.
     */
    void valued(Counter counter, String key, String value);

    void shed(int channel, String logger, Level level, long events, long bytes);

    void shed(LogType type, Level level, long events, long bytes);

    /** Receives the number of events that were counted, but whose context values found no room. */
    void contextShed(long events);
  }

  /** {@code wake} is run, on a logging thread, when the queue should be drained soon. */
  public static Capture create(Runnable wake, Faults faults) {
    Preload.capture();
    EventQueue queue = new EventQueue(wake);
    CaptureSettings settings = new CaptureSettings();
    return new Capture(
        settings,
        new CounterAdmission(),
        // This holds some 6,000 format strings of usual length.
        new CounterTable(1 << 15, 2_400_000),
        new KnownTemplates(),
        new CauseCache(),
        new ContextPages(queue, Math.min(32, CounterTable.STRIPES)),
        new EventCopier(settings, queue, wake),
        new ShedCounters(Rules.DEFAULT),
        new ByteSources(),
        new BackgroundWrites(),
        faults);
  }

  /**
   * Records an event, or on another channel only its bytes or its stack.
   *
   * @param format the format string or the whole message, constant or built; empty if there is none
   * @param size see {@link Size}
   */
  public <E> void record(
      int channel,
      String logger,
      Level level,
      String format,
      @Nullable LoggedException exception,
      long size,
      E event,
      EventDetails<E> details) {
    if (!settings.enabled) {
      return;
    }
    boolean probed = admission.isWorthProbing(logger, format);
    Counter counter = probed ? counters.find(channel, logger, level, format, exception) : null;
    if (counter != null && counter.addUnlessSampleIsDue(size)) {
      addContext(counter, event, details);
    } else {
      recordOtherwise(
          probed, counter, channel, logger, level, format, exception, size, event, details);
    }
  }

  /**
   * Handles all other events. It is a separate method so that the path of a known literal is small
   * enough to be inlined.
   */
  private <E> void recordOtherwise(
      boolean probed,
      @Nullable Counter ofFormat,
      int channel,
      String logger,
      Level level,
      String format,
      @Nullable LoggedException exception,
      long size,
      E event,
      EventDetails<E> details) {
    if (LimitLines.isOne(format)) {
      return;
    }
    boolean hasWords = ofFormat != null || Placeholders.hasWords(format);
    String text = hasWords ? format : details.wordsOf(event, format);
    long bytes = bytesOf(size, format);
    Counter counter = ofFormat;
    Finding match = null;
    boolean mayBeOutdated = false;
    if (counter == null
        && probed
        && hasWords
        && isRecurring(channel, logger, level, format)
        // Its counter would stay unnamed for long, so an unknown constant waits for a walk.
        && (copier.canWalk(level)
            || details.hasFormatString(event)
            || templates.holdsConstant(format))) {
      QueuedEvent first =
          copier.describe(channel, logger, level, format, true, exception, event, details);
      copier.offerStackOfConstant(first, event, details);
      admission.admit(logger, format);
      counter = counters.insert(first);
    } else if (counter == null) {
      mayBeOutdated = level.isSevere() && copier.hasUnreadStacks();
      match = templates.of(logger, level).match(text);
      counter = match == null ? null : counterOf(match, channel, logger, level, exception);
    }
    // A text that is taken to have no template, or a short one, may be that of a new statement. At
    // WARN and ERROR each is checked for new words. At lower levels, where floods are, only samples
    // of the first kind are.
    boolean isGuess =
        match != null
            && (level.isSevere() ? match.isGeneral() : match.origin() == Statement.Origin.TEXT);
    boolean isRechecked =
        isGuess
            && (level.isSevere() || counter == null || counter.isSampleDue())
            && copier.allowsRecheck(channel, logger, level, text, event, details);
    boolean isInDoubt = isRechecked || (isGuess && mayBeOutdated);
    if (counter != null && !isInDoubt && counter.addUnlessSampleIsDue(bytes)) {
      addContext(counter, event, details);
      return;
    }
    if (copier.hasRoomFor(level)
        && (counter == null || isInDoubt || copier.wantsSample(counter, event, details))) {
      QueuedEvent copy =
          copier.describe(channel, logger, level, text, hasWords, exception, event, details);
      copy.size = bytes;
      copy.match = match;
      copy.isRechecked = isRechecked;
      if (copier.offer(copy, counter, event, details)) {
        return;
      }
    }
    if (counter != null && counter.add(bytes)) {
      addContext(counter, event, details);
    } else if (channel != CALLS) {
      shed.add(channel, logger, level, bytes);
    }
  }

  private boolean isRecurring(int channel, String logger, Level level, String format) {
    return format.length() <= Statement.MAX_TEXT
        && !counters.isFull()
        && admission.cameBefore(CounterTable.hash(channel, logger, level, format, null));
  }

  /** Every match of one template has the same instance of it, which serves as its format string. */
  private @Nullable Counter counterOf(
      Finding match, int channel, String logger, Level level, @Nullable LoggedException exception) {
    Counter counter = counters.find(channel, logger, level, match.template(), exception);
    if (counter != null || counters.isFull()) {
      return counter;
    }
    QueuedEvent first = new QueuedEvent(channel, logger, level, match.template(), exception);
    first.match = match;
    return counters.insert(first);
  }

  /**
   * Walks this thread's stack, and tells whether the call comes from a line of code that has been
   * read, so that its logger's matcher can be trusted. If not, the summarizer gets the stack.
   *
   * @param fitsNothing whether the matcher has no answer for the text. The line must then be one
   *     that writes no constant words, and the summarizer gets the stack in any case
   */
  public boolean confirmSite(
      String logger, Level level, String text, boolean fitsNothing, @Nullable Object event) {
    CallStack stack = CallStack.ofCaller(Objects.requireNonNull(event));
    if (!stack.hasFrames()) {
      // A security manager forbids the walk, so the matcher is all that there will ever be.
      return !fitsNothing;
    }
    int scope = KnownSites.scopeOf(GeneratedNames.logger(logger), level, fitsNothing);
    boolean isKnown = stack.passesThrough(templates.sites(), scope);
    if (!isKnown || fitsNothing) {
      copier.offerStack(logger, level, text, false, stack);
    }
    return isKnown;
  }

  <E> void addContext(Counter counter, E event, EventDetails<E> details) {
    String[] keys = settings.contextKeys;
    if (keys != null && counter.channel == EVENTS) {
      contexts.add(counter, counter.level, keys, event, details);
    }
  }

  /** Counts an internal error that a reader caught. */
  public void failed(Throwable fault) {
    faults.add(fault);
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
    byteSources.use(rules.bytesFrom());
  }

  /** Hands over every queued event and context value that came before this call. */
  public void drain(Sink to) {
    // The stacks tell whose context values these are.
    copier.drainStacks(to);
    contexts.drain(to);
    admission.noteBuilt(copier.drain(to));
  }

  /** Hands over all that was counted in place before this call. */
  public void harvest(Sink to) {
    // A counter that was just made may need what one of these stacks tells.
    copier.drainStacks(to);
    counters.harvest(to);
    shed.harvest(to);
    contexts.harvest(to);
  }

  /** Evicts idle counters and refills budgets. It is called once a tick, after a harvest. */
  public void tidy(Sink to) {
    counters.tidy(to, admission::keep);
    copier.endTick();
    admission.endTick();
    shed.tidy(to);
  }
}
