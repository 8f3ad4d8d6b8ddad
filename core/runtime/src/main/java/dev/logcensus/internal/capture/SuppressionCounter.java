package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Counts the events that a limit keeps out of the log, for one statement and cause. Any thread may
 * add and none waits; only the summarizer harvests.
 */
public final class SuppressionCounter {
  private final QueuedEvent first;
  private volatile Counter counter;

  /** {@code logger} is the name as the framework has it. */
  public SuppressionCounter(
      String logger, Statement statement, @Nullable LoggedException exception) {
    first = new QueuedEvent(Capture.EVENTS, logger, statement.level(), "", exception);
    first.statement = statement;
    counter = new Counter(first, 1);
  }

  /** Counts an event and its context values, or returns false and counts nothing. */
  public <E> boolean add(Capture capture, E event, EventDetails<E> details) {
    Counter current = counter;
    // The second try is for a counter that was sealed because another has just replaced it.
    if (!current.add(0) && !counter.add(0)) {
      return false;
    }
    capture.addContext(current, event, details);
    return true;
  }

  /** Hands over what was counted since the last harvest. After the last, every add fails. */
  public void harvest(boolean isLast, Counter.Harvest to) {
    counter.harvest(isLast, to);
  }

  /** Gives each thread a cell of its own while the statement floods, and saves that room after. */
  public void setHot(boolean isHot, Counter.Harvest to) {
    Counter old = counter;
    if (isHot != old.isStriped()) {
      counter = new Counter(first, isHot ? CounterTable.STRIPES : 1);
      old.harvest(true, to);
    }
  }
}
