package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.live.LiveLogger;
import org.jspecify.annotations.Nullable;

/** Asks for the code behind one message to be read. */
public final class CodeRequest extends QueueEntry implements LiveLogger.Question {
  public final LiveLogger logger;

  /** The instance that the application passed, unless it was {@linkplain Message#abridge long}. */
  public final String text;

  /** False if the text has arguments filled in, and so cannot be found again by its identity. */
  public final boolean isFormat;

  /** Whether the text is a format string that came with arguments. */
  public final boolean hasArguments;

  /** The number of events that it stands for as a sample. */
  public final int weight;

  /** False if the message has a statement meanwhile, so that no event waits for the answer. */
  boolean isDoubt;

  /** Null once the request is done, since it keeps the application's class loaders alive. */
  public volatile @Nullable CallStack stack;

  /** How often its class files could not be opened. Only the thread that reads them uses it. */
  public int failures;

  /** How often that thread ran out of heap for it. */
  public int shortages;

  @SuppressWarnings("ReferenceEquality") // whether the text is the format string itself
  CodeRequest(
      LiveLogger logger, String format, CharSequence text, boolean hasArguments, int weight) {
    this.logger = logger;
    this.text = Message.abridge(text);
    this.isFormat = text == format;
    this.hasArguments = hasArguments;
    this.weight = weight;
  }

  @Override
  public boolean isOpen() {
    return !isDone;
  }

  @Override
  int footprint() {
    CallStack held = stack;
    return 48 + footprint(text) + (held == null ? 0 : held.footprint());
  }
}
