package dev.logcensus.internal.appender;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * Gives {@link LoggerCoverage} a uniform view of one framework's loggers {@code L}, through which
 * its events {@code E} travel towards the root.
 */
public interface LoggerTree<L, E> {
  Collection<L> loggers();

  /** Returns the root, then each descendant down to {@code logger}. */
  List<L> chain(L logger);

  boolean isAdditive(L logger);

  /**
   * Returns all of the logger's appenders, ours included, in the order in which they are called.
   */
  List<?> appenders(L logger);

  /**
   * Returns a predicate for each census appender that the user put on this logger, directly or
   * behind an asynchronous one, which says whether it would accept an event. Answering runs none of
   * the application's own filters. Two calls give equal lists while nothing has changed.
   */
  List<Predicate<E>> attachments(L logger);

  /** Adds an appender of ours, which {@link #attachments} leaves out. */
  void attach(L logger, Consumer<E> appender);

  /** Whether this is a census appender, or one that {@link #attach} has added. */
  boolean isOurs(Object appender);

  /**
   * Puts one of the logger's appenders after the others. An event that passes meanwhile may miss
   * it.
   */
  void moveToEnd(L logger, Object appender);

  /** Whether all loggers call their appenders on the same thread. */
  boolean isOneThread();

  /** Whether a census appender on this logger gets events on a thread other than the caller's. */
  boolean countsOnAnotherThread(L logger);

  /**
   * Adds or removes the hooks that see an event before its appenders do. None of them is called for
   * a level that is disabled.
   *
   * @param limits whether to put each event to its limit
   * @param watches whether to show the census each event on the caller's thread, for its stack
   * @return a sentence on the calls that cannot be limited, if there are any
   */
  @Nullable String intercept(boolean limits, boolean watches);
}
