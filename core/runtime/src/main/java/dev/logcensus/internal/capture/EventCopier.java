package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Queues copies of the events that have no counter, and samples of those that have one, for the
 * summarizer. It adds the caller's stack where the budget allows. Any thread may offer, and none
 * waits.
 */
final class EventCopier {
  /** Some 1,200 stacks. The summarizer is woken for each, so they rarely pile up. */
  private static final int ROOM_FOR_STACKS = 6_000_000;

  /**
   * Beyond this the summarizer has fallen behind, as it does when a large server starts. The rest
   * of the room is then kept for statements that have had no stack yet.
   */
  private static final int ROOM_FOR_FURTHER_STACKS = ROOM_FOR_STACKS / 4;

  private static final int ROOM_FOR_RECHECKS = ROOM_FOR_STACKS / 2;

  /** Only stacks of WARN and ERROR may fill this further room. */
  private static final int RESERVE = 600_000;

  /** For the statements below WARN, and for all samples. */
  private final StackBudget routineBudget = new StackBudget();

  /** For the statements of WARN and ERROR, which no flood at lower levels may keep unnamed. */
  private final StackBudget severeBudget = new StackBudget();

  private final CaptureSettings settings;
  private final EventQueue queue;

  /** The events with a stack. They go first, as they tell what the others' statements are. */
  private final EventQueue withStacks;

  private final Runnable wake;

  EventCopier(CaptureSettings settings, EventQueue queue, Runnable wake) {
    this.settings = settings;
    this.queue = queue;
    this.withStacks = new EventQueue(wake);
    this.wake = wake;
  }

  boolean hasRoomFor(Level level) {
    return !queue.isFull(roomFor(level));
  }

  /** Whether there are walks and room left for a statement of this level that is not known. */
  boolean canWalk(Level level) {
    return !budgetOf(level).isSpent() && !withStacks.isFull(roomForStacks(level));
  }

  /**
   * Whether the summarizer is about to learn more templates, and has room for events until then.
   */
  boolean hasUnreadStacks() {
    return withStacks.isFull(1) && hasRoomFor(Level.INFO);
  }

  /** See {@link StackBudget#allowsRecheck}. */
  <E> boolean allowsRecheck(
      int channel, String logger, Level level, String text, E event, EventDetails<E> details) {
    return mayHaveStack(channel)
        && !withStacks.isFull(ROOM_FOR_RECHECKS)
        && details.isFromThisThread(event)
        && budgetOf(level).allowsRecheck(logger, level, text);
  }

  /**
   * Whether to copy an event of a counter whose sample is due. The text of a statement without a
   * template is always worth a copy, to mine its variants from; of any other, only its stack is.
   */
  <E> boolean wantsSample(Counter counter, E event, EventDetails<E> details) {
    if (!counter.isSampleDue()) {
      return true;
    }
    boolean wanted =
        counter.hasVariants()
            || (mayHaveStack(counter.channel)
                && routineBudget.hasSamplesLeft()
                && !isBehind()
                && details.isFromThisThread(event));
    if (!wanted) {
      counter.takeSample();
    }
    return wanted;
  }

  <E> QueuedEvent describe(
      int channel,
      String logger,
      Level level,
      String text,
      boolean isFormat,
      @Nullable LoggedException exception,
      E event,
      EventDetails<E> details) {
    boolean isShort = text.length() <= Statement.MAX_TEXT;
    QueuedEvent copy =
        new QueuedEvent(channel, logger, level, isShort ? text : shorten(text), exception);
    copy.mayBeConstant = isFormat && isShort;
    copy.hasFormatString = details.hasFormatString(event);
    if (channel == Capture.EVENTS) {
      String finished = isFormat ? null : details.finishedMessage(event);
      copy.message = finished == null ? null : HostCalls.prefix(finished);
      if (exception != null) {
        HostCalls.findExceptionMessage(copy, event, details);
      }
    }
    return copy;
  }

  /**
   * A message with no arguments counts as a literal only if the code holds it, so a stack goes
   * ahead of its counter. The counter must not hold that stack, which keeps class loaders alive.
   */
  <E> void offerStackOfConstant(QueuedEvent first, E event, EventDetails<E> details) {
    if (!first.hasFormatString && allowsFinding(first)) {
      offerStack(first.logger(), first.level(), first.text(), true, stackOf(event, details));
    }
  }

  /** Lets the summarizer read the code of a call, and counts nothing. */
  void offerStack(
      String logger, Level level, String text, boolean mayBeConstant, @Nullable CallStack stack) {
    String kept = text.length() <= Statement.MAX_TEXT ? text : shorten(text);
    QueuedEvent call = new QueuedEvent(Capture.CALLS, logger, level, kept, null);
    call.mayBeConstant = mayBeConstant;
    call.weight = 0;
    call.stack = stack;
    if (withStacks.offer(call, roomForStacks(level))) {
      wake.run();
    }
  }

  /** {@code counter} is that of the event's statement, if it has one. False if there is no room. */
  <E> boolean offer(QueuedEvent copy, @Nullable Counter counter, E event, EventDetails<E> details) {
    boolean walks = copy.isRechecked;
    boolean isFinding = walks;
    if (counter != null && counter.isSampleDue()) {
      copy.weight = counter.takeSample();
      walks =
          walks
              || (mayHaveStack(copy.channel())
                  && counter.sampleNeedsStack()
                  && !isBehind()
                  && details.isFromThisThread(event)
                  && routineBudget.allowsSample());
    } else if (copy.match == null) {
      isFinding = allowsFinding(copy);
      walks = isFinding;
    }
    CallStack stack = walks ? stackOf(event, details) : null;
    if (isFinding && stack == null) {
      budgetOf(copy.level()).findingFailed(copy.logger(), copy.level(), copy.text());
    }
    copy.stack = stack;
    String[] keys = settings.contextKeys;
    if (keys != null && copy.channel() == Capture.EVENTS) {
      copy.context = HostCalls.context(event, details, keys);
    }
    if (stack != null && stack.hasFrames() && withStacks.offer(copy, Integer.MAX_VALUE)) {
      // The code must be read while its application runs, and a flood of it is cheaper once it is.
      wake.run();
      return true;
    }
    return copy.channel() == Capture.CALLS || queue.offer(copy, roomFor(copy.level()));
  }

  /** Hands over all that was offered before this call, and returns how much had no stack. */
  int drain(Capture.Sink to) {
    return queue.drain(to, () -> drainStacks(to));
  }

  void drainStacks(Capture.Sink to) {
    withStacks.drain(to, () -> {});
  }

  void endTick() {
    routineBudget.endTick();
    severeBudget.endTick();
  }

  private boolean allowsFinding(QueuedEvent copy) {
    return mayHaveStack(copy.channel())
        && canWalk(copy.level())
        && budgetOf(copy.level())
            .allowsFinding(copy.logger(), copy.level(), copy.text(), isBehind());
  }

  private StackBudget budgetOf(Level level) {
    return level.isSevere() ? severeBudget : routineBudget;
  }

  /**
   * Keeps both ends, where templates are anchored. Of a burst, less is kept, so that all of it
   * fits.
   */
  private String shorten(String text) {
    return queue.isFull(EventQueue.ROOM_FOR_LONG_TEXTS)
        ? Message.cutShort(text)
        : Message.abridge(text);
  }

  private boolean isBehind() {
    return withStacks.isFull(ROOM_FOR_FURTHER_STACKS);
  }

  private static boolean mayHaveStack(int channel) {
    return channel == Capture.EVENTS || channel == Capture.CALLS;
  }

  private static <E> @Nullable CallStack stackOf(E event, EventDetails<E> details) {
    try {
      Object origin = Objects.requireNonNull(event);
      return details.isFromThisThread(event)
          ? CallStack.ofCaller(origin)
          : CallStack.unknown(origin);
    } catch (StackOverflowError | InternalError noRoomToWalk) {
      return null;
    }
  }

  private static int roomForStacks(Level level) {
    return ROOM_FOR_STACKS + (level.isSevere() ? RESERVE : 0);
  }

  private static int roomFor(Level level) {
    return EventQueue.room(Math.max(0, level.ordinal() - Level.INFO.ordinal()));
  }
}
