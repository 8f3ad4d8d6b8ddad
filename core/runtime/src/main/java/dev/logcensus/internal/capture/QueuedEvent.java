package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Finding;
import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * The fields copied from one event. Apart from its stack, which the summarizer takes away, it holds
 * nothing of the application's but bounded strings.
 */
public final class QueuedEvent extends QueueEntry {
  private final int channel;
  private final String logger;
  private final Level level;
  private final String text;
  private final @Nullable LoggedException exception;

  // These are written by the logging thread before it publishes the event, and not after.
  boolean mayBeConstant;
  boolean hasFormatString;

  /** Whether the budget has granted a walk although the text has a match. */
  boolean isRechecked;

  long size;
  int weight = 1;
  @Nullable Finding match;
  @Nullable Statement statement;
  @Nullable CallStack stack;
  @Nullable String message;
  @Nullable BitSet quoted;
  @Nullable String @Nullable [] context;

  QueuedEvent(
      int channel, String logger, Level level, String text, @Nullable LoggedException exception) {
    this.channel = channel;
    this.logger = logger;
    this.level = level;
    this.text = text;
    this.exception = exception;
  }

  /**
   * Returns {@link Capture#EVENTS}, unless this stands only for the bytes or the stack of an event.
   */
  public int channel() {
    return channel;
  }

  public String logger() {
    return logger;
  }

  public Level level() {
    return level;
  }

  /**
   * Returns the format string or the built text, {@linkplain Message#abridge abridged} if it is
   * long.
   */
  public String text() {
    return text;
  }

  public @Nullable LoggedException exception() {
    return exception;
  }

  /** Whether the text is the instance that the application passed as the message. */
  public boolean mayBeConstant() {
    return mayBeConstant;
  }

  /** See {@link EventDetails#hasFormatString}. */
  public boolean hasFormatString() {
    return hasFormatString;
  }

  /**
   * Returns the number of events that this one stands for as a sample. It counts as one event all
   * the same.
   */
  public int weight() {
    return weight;
  }

  /** Returns the known template that the logging thread found the text to fit, if any. */
  public @Nullable Finding match() {
    return match;
  }

  /** Known only for suppressed events, which a limit has had to name on the logging thread. */
  public @Nullable Statement statement() {
    return statement;
  }

  /** Returns the stack the first time, if there is one, and lets go of it. */
  public @Nullable CallStack takeStack() {
    CallStack taken = stack;
    stack = null;
    return taken;
  }

  /** Returns the start of the message, with a variable where it quotes its exception's message. */
  public String messageToMine() {
    String start = message != null ? message : HostCalls.prefix(text);
    return quoted == null ? start : ExceptionMessageMasker.hide(start, quoted);
  }

  public long bytes() {
    return Capture.bytesOf(size, text);
  }

  /**
   * Returns keys and values in turn for the context keys in force, or null if the event had none of
   * them.
   */
  public @Nullable String @Nullable [] context() {
    return context;
  }

  @Override
  void deliver(Capture.Sink to) {
    to.queued(this);
  }

  @Override
  int footprint() {
    int heap = (quoted == null ? 112 : 216) + 2 * text.length();
    heap += (message == null ? 0 : footprint(message)) + (stack == null ? 0 : stack.footprint());
    for (int i = 1; context != null && i < context.length; i += 2) {
      String value = context[i];
      heap += value == null ? 8 : footprint(value);
    }
    return heap;
  }
}
