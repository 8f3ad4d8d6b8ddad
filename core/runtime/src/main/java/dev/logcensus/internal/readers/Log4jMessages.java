package dev.logcensus.internal.readers;

import dev.logcensus.internal.statement.Statement;
import java.util.Arrays;
import java.util.Objects;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.MementoMessage;
import org.apache.logging.log4j.message.MapMessage;
import org.apache.logging.log4j.message.Message;
import org.apache.logging.log4j.message.ObjectMessage;
import org.apache.logging.log4j.message.ParameterConsumer;
import org.apache.logging.log4j.message.ReusableMessage;
import org.apache.logging.log4j.message.ReusableObjectMessage;
import org.apache.logging.log4j.message.ReusableParameterizedMessage;
import org.apache.logging.log4j.message.ReusableSimpleMessage;
import org.apache.logging.log4j.message.SimpleMessage;
import org.apache.logging.log4j.util.IndexedReadOnlyStringMap;
import org.apache.logging.log4j.util.StringBuilderFormattable;
import org.jspecify.annotations.Nullable;

/**
 * Reads the messages of Log4j 2 without formatting them. A recycled event is its own message, and
 * was formatted as it was filled in.
 */
final class Log4jMessages {
  /** A recycled message holds this many arguments, unless they came as an array. */
  private static final int USUAL_ARGUMENTS = 10;

  /** Such a message would copy its arguments to give them out, so they are put here. */
  private static final ThreadLocal<@Nullable Object[]> ARGUMENTS =
      ThreadLocal.withInitial(() -> new Object[USUAL_ARGUMENTS]);

  private static final ParameterConsumer<@Nullable Object[]> STORE =
      (argument, index, all) -> {
        if (index < all.length) {
          all[index] = argument;
        }
      };

  /** Log4j's API may stand alone, with a bridge to another framework. */
  private static final boolean HAS_CORE = hasCore();

  private Log4jMessages() {}

  /** Empty if the message has no format string. */
  static String format(@Nullable Message message) {
    // Its getFormat() would call the object's toString().
    if (message instanceof ObjectMessage wrapped) {
      return wrapped.getParameter() instanceof String text ? text : "";
    }
    try {
      return message == null ? "" : Objects.requireNonNullElse(message.getFormat(), "");
    } catch (RuntimeException fromApplication) {
      return "";
    }
  }

  static @Nullable Object @Nullable [] arguments(@Nullable Message message) {
    // A map's parameters are its values, which are no arguments of a format string.
    return message == null || message instanceof MapMessage ? null : message.getParameters();
  }

  static boolean hasArguments(@Nullable Message message) {
    if (message instanceof ReusableMessage recycled) {
      // Log4j gives a message that is one object as its only argument, even a String.
      int count = recycled.getParameterCount();
      return count > 1 || (count == 1 && hasPlaceholder(format(message)));
    }
    @Nullable Object[] arguments = message instanceof ObjectMessage ? null : arguments(message);
    return arguments != null && arguments.length > 0;
  }

  static CharSequence filledIn(@Nullable Message message, String format) {
    if (format.isEmpty() && message instanceof MapMessage<?, ?> map) {
      StringBuilder text = Arguments.emptyBuilder();
      IndexedReadOnlyStringMap pairs = map.getIndexedReadOnlyStringMap();
      for (int i = 0; i < pairs.size(); i++) {
        Arguments.appendPair(pairs.getKeyAt(i), pairs.getValueAt(i), text);
      }
      return Arguments.abridgeIfLarge(text);
    }
    // A recycled event may have lost its arguments to a copy, so all of them go by their whole
    // text.
    boolean isText = message instanceof SimpleMessage || message instanceof ReusableSimpleMessage;
    if ((isFinished(message) || isText)
        && message instanceof StringBuilderFormattable formattable) {
      StringBuilder text = Arguments.emptyBuilder();
      formattable.formatTo(text);
      return Arguments.abridgeIfLarge(text);
    }
    if (message instanceof ReusableParameterizedMessage recycled) {
      @Nullable Object[] arguments = ARGUMENTS.get();
      recycled.forEachParameter(STORE, arguments);
      CharSequence text = Arguments.fill(format, arguments);
      Arrays.fill(arguments, null);
      return text;
    }
    return Arguments.fill(format.isEmpty() ? "{}" : format, arguments(message));
  }

  /**
   * Has Spring's lazy message make its text, which a limit needs before the layout asks for it. The
   * message keeps that text, so none of the application's code runs twice.
   */
  static void formatIfLazy(@Nullable Message message) {
    if (message instanceof ObjectMessage wrapped) {
      SpringMessages.format(wrapped.getParameter());
    } else if (message instanceof ReusableObjectMessage wrapped) {
      SpringMessages.format(wrapped.getParameter());
    }
  }

  /** Returns the value of a key, if the message is a map. */
  static @Nullable String value(@Nullable Message message, String key) {
    return message instanceof MapMessage<?, ?> pairs
        ? Objects.toString(pairs.getIndexedReadOnlyStringMap().getValue(key), null)
        : null;
  }

  private static boolean hasPlaceholder(String format) {
    return format.length() <= Statement.MAX_TEXT && format.contains("{}");
  }

  /** Whether the message is part of a recycled event, and so was formatted already. */
  static boolean isFinished(@Nullable Message message) {
    return HAS_CORE && (message instanceof LogEvent || message instanceof MementoMessage);
  }

  private static boolean hasCore() {
    try {
      return LogEvent.class.isInterface();
    } catch (NoClassDefFoundError absent) {
      return false;
    }
  }
}
