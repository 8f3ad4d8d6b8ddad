package dev.logcensus.internal.appender;

import java.util.Collection;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Predicate;

/** A framework's loggers {@code L}, through which its events {@code E} travel towards the root. */
public interface LoggerTree<L, E> {
  Collection<L> loggers();

  /** The root, then each descendant down to {@code logger}. */
  List<L> chain(L logger);

  boolean isAdditive(L logger);

  /**
   * For each census appender that the user put on this logger, directly or behind an asynchronous
   * one: whether it would accept an event. Two calls give equal lists while nothing has changed.
   */
  List<Predicate<E>> attachments(L logger);

  /** Adds an appender of ours, which {@link #attachments} leaves out. */
  void attach(L logger, Consumer<E> appender);
}
