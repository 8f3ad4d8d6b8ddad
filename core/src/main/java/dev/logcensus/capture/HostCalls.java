package dev.logcensus.capture;

import dev.logcensus.statement.Statement;
import org.jspecify.annotations.Nullable;

/**
 * Every read of an event that may run application code. What that code throws is the application's
 * affair and never stops the event from being counted; if it logs, we do not call it again.
 */
final class HostCalls {
  static final long UNKNOWN = -1;

  private static final int CAUSES = 4;

  /** Enough of an exception's message to recognise it by. */
  private static final int QUOTED_PREFIX = 48;

  /** Holds a JDK value only, so no thread keeps our class loader alive. */
  private static final ThreadLocal<@Nullable Boolean> INSIDE = new ThreadLocal<>();

  private HostCalls() {}

  /** Message plus stack trace, or {@link #UNKNOWN}. */
  static <E> long bytes(E event, EventDetails<E> details, boolean hasTrace) {
    if (!enter()) {
      return UNKNOWN;
    }
    try {
      return details.messageBytes(event) + (hasTrace ? details.traceBytes(event) : 0);
    } catch (Throwable fromApplication) {
      return UNKNOWN;
    } finally {
      INSIDE.set(null);
    }
  }

  static <E> String message(E event, EventDetails<E> details) {
    if (!enter()) {
      return Statement.VARIABLE;
    }
    try {
      return String.valueOf(details.message(event));
    } catch (Throwable fromApplication) {
      return Statement.VARIABLE;
    } finally {
      INSIDE.set(null);
    }
  }

  /** Keys and values in turn, or null if the event has none of the keys. */
  static <E> @Nullable String @Nullable [] context(
      E event, EventDetails<E> details, String[] keys) {
    if (!enter()) {
      return null;
    }
    @Nullable String[] pairs = null;
    try {
      for (int i = 0; i < keys.length; i++) {
        String value = details.context(event, keys[i]);
        if (value != null) {
          pairs = pairs == null ? new String[2 * keys.length] : pairs;
          pairs[2 * i] = keys[i];
          pairs[2 * i + 1] = prefix(value);
        }
      }
      return pairs;
    } catch (Throwable fromApplication) {
      return pairs;
    } finally {
      INSIDE.set(null);
    }
  }

  /** Marks where the sighting's text quotes the message of its exception or of a cause. */
  static <E> void findExceptionMessage(Sighting sighting, E event, EventDetails<E> details) {
    if (!enter()) {
      return;
    }
    try {
      for (int depth = 0; depth < CAUSES && sighting.secretEnd == 0; depth++) {
        String message = details.exceptionMessage(event, depth);
        if (message != null && !message.isEmpty()) {
          markQuote(sighting, message);
        }
      }
    } catch (Throwable fromApplication) {
      // The caller could not get the message either, so the text cannot quote it.
    } finally {
      INSIDE.set(null);
    }
  }

  static String prefix(String text) {
    return text.length() <= Statement.MAX_TEXT ? text : text.substring(0, Statement.MAX_TEXT);
  }

  private static void markQuote(Sighting sighting, String message) {
    String text = sighting.text();
    int start = text.lastIndexOf(message.substring(0, Math.min(message.length(), QUOTED_PREFIX)));
    if (start >= 0 && message.length() > QUOTED_PREFIX) {
      start = text.indexOf(message.substring(0, QUOTED_PREFIX));
    }
    int end = (int) Math.min((long) start + message.length(), text.length());
    if (start >= 0 && !splitsWord(text, start) && !splitsWord(text, end)) {
      sighting.secretStart = (short) start;
      sighting.secretEnd = (short) end;
    }
  }

  private static boolean splitsWord(String text, int at) {
    return at > 0 && at < text.length() && isLatin(text.charAt(at - 1)) && isLatin(text.charAt(at));
  }

  private static boolean isLatin(char c) {
    return c < 0x250 && Character.isLetter(c);
  }

  private static boolean enter() {
    if (INSIDE.get() != null) {
      return false;
    }
    INSIDE.set(true);
    return true;
  }
}
