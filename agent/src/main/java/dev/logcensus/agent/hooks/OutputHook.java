package dev.logcensus.agent.hooks;

import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_16BE;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.agent.bridge.LogcensusHook;
import dev.logcensus.agent.weave.Dispatches;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Fields;
import dev.logcensus.internal.text.TextSize;
import dev.logcensus.internal.threads.Preload;
import java.lang.reflect.Field;
import java.nio.charset.Charset;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The base class of the hooks on appenders that write text. It records how many bytes each event
 * makes the appender write.
 */
abstract class OutputHook<E> extends LogcensusHook {
  static {
    Preload.classes(EventHook.class);
  }

  static final Capture CAPTURE = Census.get().capture();

  /**
   * Looking for a charset that does not exist is slow, and reload4j goes on with a misspelt one.
   */
  private static volatile @Nullable String unknownEncoding;

  private static final ClassValue<Optional<Field>> OUTER_INSTANCE =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          return Optional.ofNullable(Fields.find(type, "this$0"));
        }
      };

  final EventReader<E> reader;

  OutputHook(EventReader<E> reader) {
    this.reader = reader;
  }

  /**
   * Returns the name of the appender that has made a call, or null if it is none of ours to count.
   */
  abstract @Nullable String nameOf(Object caller);

  /** Returns the name of the appender that has made the caller, if one has. */
  Optional<String> makerOf(Object caller) {
    return Optional.empty();
  }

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

  /** Returns all that the appender writes for the event, given what its layout has made. */
  Object whole(E event, Object appender, Object made) {
    return made;
  }

  /** False for other things that the same appender class writes, such as access logs. */
  abstract boolean isEvent(Object written);

  @Override
  @SuppressWarnings("unchecked") // isEvent has checked
  public final @Nullable Object formatted(
      Object event, @Nullable Object result, @Nullable Object caller) {
    try {
      if (caller != null && result != null && isEvent(event)) {
        Object whole = whole((E) event, caller, result);
        wrote((E) event, caller, whole, TextSize.ofWritten(charsetOf(caller), whole));
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
    return result;
  }

  final void wrote(E event, Object caller, @Nullable Object output, long bytes) {
    try {
      String name = bytes == 0 ? null : nameOf(caller);
      if (name != null) {
        Destination known = CAPTURE.destinations().find(name);
        Destination destination = known != null ? known : addDestination(name, caller);
        long[] held = heldWrites(event);
        reader.wrote(CAPTURE, event, destination, output, bytes, held != null, held);
      }
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
    }
  }

  /** Returns the appender that a call was made in, or in whose inner class it was made. */
  static <T> @Nullable T enclosing(Object caller, Class<T> appender) {
    Object at = caller;
    while (at != null && !appender.isInstance(at)) {
      at = Fields.valueOf(OUTER_INSTANCE.get(at.getClass()).orElse(null), at);
    }
    return appender.cast(at);
  }

  /**
   * Null unless this thread is dispatching the event, or the one that it is a rewritten copy of.
   */
  @SuppressWarnings("unchecked") // isEvent has checked
  private long @Nullable [] heldWrites(E event) {
    @Nullable Object[] dispatch = Dispatches.current();
    if (dispatch == null) {
      return null;
    }
    Object current = Dispatches.eventOf(dispatch);
    return current == event || (isEvent(current) && reader.isCopy(event, (E) current))
        ? Dispatches.writesOf(dispatch)
        : null;
  }

  private Destination addDestination(String name, Object caller) {
    Destination destination = CAPTURE.destinations().named(makerOf(caller).orElse(name));
    CAPTURE.destinations().alias(name, destination);
    return destination;
  }
}
