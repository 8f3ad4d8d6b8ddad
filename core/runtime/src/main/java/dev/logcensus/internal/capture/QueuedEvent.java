package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The fields copied from one event. Holds nothing of the application's but bounded strings. */
public final class QueuedEvent extends QueueEntry {
  private final int channel;
  private final String logger;
  private final Level level;
  private final String text;
  private final @Nullable String exception;

  // Written by the logging thread before the sighting is published, and not after.
  boolean knownBuilt;
  @Nullable BitSet quoted;
  long size;
  @Nullable String @Nullable [] context;

  QueuedEvent(int channel, String logger, Level level, String text, @Nullable String exception) {
    this.channel = channel;
    this.logger = logger;
    this.level = level;
    this.text = text;
    this.exception = exception;
  }

  /** {@link Capture#EVENTS}, unless this stands only for the bytes of an event. */
  public int channel() {
    return channel;
  }

  public String logger() {
    return logger;
  }

  public Level level() {
    return level;
  }

  /** The format string or the built text: the application's own instance, unless it was cut. */
  public String text() {
    return text;
  }

  public @Nullable String exception() {
    return exception;
  }

  /** False if the text is an argument or was cut, so that it is no format string of the code. */
  public boolean mayBeLiteral() {
    return !knownBuilt;
  }

  /** The text, with a variable where it quotes the exception's message. */
  public String textWithoutExceptionMessage() {
    return quoted == null ? text : ExceptionMessageMasker.hide(text, quoted);
  }

  public long bytes() {
    return Capture.bytesOf(size, text);
  }

  /** Keys and values in turn, for the context keys in force; null if the event had none of them. */
  public @Nullable String @Nullable [] context() {
    return context;
  }

  @Override
  void deliver(Capture.Sink to) {
    to.queued(this);
  }

  @Override
  int footprint() {
    int heap = (quoted == null ? 104 : 208) + 2 * text.length();
    for (int i = 1; context != null && i < context.length; i += 2) {
      String value = context[i];
      heap += value == null ? 8 : footprint(value);
    }
    return heap;
  }
}
