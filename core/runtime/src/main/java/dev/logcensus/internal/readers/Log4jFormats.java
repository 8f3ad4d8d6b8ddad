package dev.logcensus.internal.readers;

import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ObjectMessage;
import org.jspecify.annotations.Nullable;

/**
 * Finds the format string of a Log4j 2 message. It uses only the Log4j API, because a bridge may
 * run without Log4j's core.
 */
public final class Log4jFormats {
  private Log4jFormats() {}

  /** Null or empty if the message has none. */
  public static @Nullable String of(@Nullable Message message) {
    // Its getFormat() would call the object's toString().
    if (message instanceof ObjectMessage wrapped) {
      return wrapped.getParameter() instanceof String text ? text : null;
    }
    try {
      return message == null ? null : message.getFormat();
    } catch (RuntimeException fromApplication) {
      return null;
    }
  }
}
