package dev.logcensus.agent.hooks;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Tails;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.threads.Preload;
import java.nio.charset.Charset;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks on appenders that write text. It records how many bytes each event
 * makes the appender write.
 */
abstract class OutputHook<E> extends LogcensusHook {
  static {
    Preload.classes(EventHook.class);
  }

  private static final long UNMEASURED = -1;

  static final Tails TAILS = Census.get().capture().tails();

  /**
   * Looking for a charset that does not exist is slow, and reload4j goes on with a misspelt one.
   */
  private static volatile @Nullable String unknownEncoding;

  private final EventReader<E> reader;

  OutputHook(EventReader<E> reader) {
    this.reader = reader;
  }

  /** Returns the name by which the rules' {@code bytesFrom} knows the appender. */
  abstract @Nullable String nameOf(Object appender);

  /** Returns the charset in which the appender writes text; UTF-8 if it does not tell. */
  Charset charsetOf(Object appender) {
    return UTF_8;
  }

  /** Returns the charset of a stream that was opened with this name, or with none. */
  static Charset charsetNamed(@Nullable String encoding) {
    try {
      Charset charset =
          encoding == null || encoding.equals(unknownEncoding)
              ? Charset.defaultCharset()
              : Charset.forName(encoding);
      // A stream has one byte order mark, and not one for each event.
      return charset.equals(UTF_16) ? UTF_16BE : charset;
    } catch (IllegalArgumentException unknownToTheAppenderToo) {
      unknownEncoding = encoding;
      return Charset.defaultCharset();
    }
  }

  /** Returns what the appender writes for the event after the text of its layout. */
  long bytesAfterLayout(E event, Object appender) {
    return 0;
  }

  /** Returns the same as text, for the {@code tail} command. */
  String textAfterLayout(E event, Object appender) {
    return "";
  }

  @Override
  public final @Nullable Object formatted(
      Object event, @Nullable Object result, @Nullable Object appender) {
    if (appender != null) {
      wrote(event, appender, result, UNMEASURED);
    }
    return result;
  }

  @SuppressWarnings("unchecked") // The table in Target pairs each class with its hook.
  final void wrote(Object event, Object appender, @Nullable Object output, long measured) {
    try {
      if (!isEvent(event) || !EventHook.CAPTURE.byteSources().takes(nameOf(appender))) {
        return;
      }
      long bytes =
          (measured == UNMEASURED ? sizeOf(output, appender) : measured)
              + bytesAfterLayout((E) event, appender);
      if (TAILS.isActive() && output != null && bytes > 0) {
        reader.tail(
            EventHook.CAPTURE, (E) event, appender, output, textAfterLayout((E) event, appender));
      }
      // No event is being dispatched on the thread of an asynchronous appender.
      if (!Dispatches.noteWritten(bytes)) {
        reader.addBytes(EventHook.CAPTURE, (E) event, appender, bytes);
      }
    } catch (Throwable fault) {
      EventHook.CAPTURE.failed(fault);
    }
  }

  /** False for other things that the same appender class writes, such as access logs. */
  boolean isEvent(Object written) {
    return true;
  }

  private long sizeOf(@Nullable Object output, Object appender) {
    return output instanceof byte[] bytes
        ? bytes.length
        : output instanceof CharSequence text ? TextSize.in(charsetOf(appender), text) : 0;
  }
}
