package dev.logcensus.internal.capture;

import dev.logcensus.internal.code.Placeholders;
import dev.logcensus.internal.statement.Statement;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/**
 * Makes every read of an event that may run application code. An exception from that code never
 * stops the event from being counted. If that code logs, it is not called again for the nested
 * event.
 */
final class HostCalls {

  private static final int CAUSES = 4;

  /**
   * The re-entry flag. It is a JDK type, so no thread keeps our class loader alive, and an array,
   * so clearing it needs no method call.
   */
  private static final ThreadLocal<boolean @Nullable []> INSIDE = new ThreadLocal<>();

  private HostCalls() {}

  /** Returns keys and values in turn, or null if the event has none of the keys. */
  static <E> @Nullable String @Nullable [] context(
      E event, EventDetails<E> details, String[] keys) {
    @Nullable String[] pairs = null;
    for (int i = 0; i < keys.length; i++) {
      String value = value(event, details, keys[i]);
      if (value != null) {
        pairs = pairs == null ? new String[2 * keys.length] : pairs;
        pairs[2 * i] = keys[i];
        pairs[2 * i + 1] = value;
      }
    }
    return pairs;
  }

  static <E> @Nullable String value(E event, EventDetails<E> details, String key) {
    boolean[] inside = enter();
    if (inside == null) {
      return null;
    }
    try {
      String value = details.context(event, key);
      return value == null ? null : prefix(value);
    } catch (Throwable fromApplication) {
      return null;
    } finally {
      inside[0] = false;
    }
  }

  /** Returns the value by which a sample keeps or drops an event, if it has one. */
  static <E> @Nullable String sampleValue(E event, EventDetails<E> details, String key) {
    String value = value(event, details, key);
    return value != null ? value : details.lateContext(event, key);
  }

  /** Returns the start of the message, with a variable where it quotes its exception's message. */
  @SuppressWarnings("ReferenceEquality") // whether the text is the format string itself
  static <E> String messageToMine(E event, EventDetails<E> details) {
    String format = details.format(event);
    CharSequence text = details.text(event, format);
    String finished =
        text == format && Placeholders.hasWords(prefix(format))
            ? null
            : details.finishedMessage(event);
    String start = prefix(finished != null && !finished.isEmpty() ? finished : text);
    if (details.exception(event) == null) {
      return start;
    }
    boolean[] inside = enter();
    if (inside == null) {
      return Statement.VARIABLE;
    }
    BitSet quoted = new BitSet(0);
    try {
      for (int depth = 0; depth < CAUSES; depth++) {
        String message = details.exceptionMessage(event, depth);
        if (message != null && !message.isEmpty()) {
          ExceptionMessageMasker.mark(start, message, quoted);
        }
      }
    } catch (Throwable fromApplication) {
      // The caller could not get the message either, so the text cannot quote it.
    } finally {
      inside[0] = false;
    }
    return ExceptionMessageMasker.hide(start, quoted);
  }

  private static String prefix(CharSequence text) {
    return text.subSequence(0, Math.min(text.length(), Statement.MAX_TEXT)).toString();
  }

  /** Sets and returns this thread's re-entry flag, or returns null if it was set already. */
  private static boolean @Nullable [] enter() {
    boolean[] inside = INSIDE.get();
    if (inside == null) {
      inside = new boolean[1];
      INSIDE.set(inside);
    } else if (inside[0]) {
      return null;
    }
    inside[0] = true;
    return inside;
  }
}
