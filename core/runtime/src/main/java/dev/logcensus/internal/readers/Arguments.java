package dev.logcensus.internal.readers;

import dev.logcensus.internal.code.Message;
import dev.logcensus.internal.text.TextSize;
import java.util.Objects;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Reads the arguments of a message without running any of the application's code. */
final class Arguments {
  /** Stands for the size of arguments that only their own {@code toString} can tell. */
  static final long NEEDS_FORMATTING = Long.MIN_VALUE;

  private static final long PLACEHOLDER_BYTES = "{}".length();
  private static final long USUAL_VALUE_BYTES = 12;

  /** A thread keeps a builder of up to so many characters. */
  private static final int LARGEST_BUILDER = 40_000;

  private static final ThreadLocal<StringBuilder> BUILDER =
      ThreadLocal.withInitial(StringBuilder::new);

  private Arguments() {}

  /**
   * Returns the format string with each argument that is text in place of its {@code {}}, {@code
   * {0}} or {@code %s}. The result is good until this thread asks again.
   */
  static CharSequence fill(String format, @Nullable Object @Nullable [] arguments) {
    if (arguments == null || arguments.length == 0) {
      return format;
    }
    if (format.equals("{}")) {
      return Objects.requireNonNullElse(textOf(arguments[0]), format);
    }
    StringBuilder filled = emptyBuilder();
    int next = 0;
    for (int at = 0; at < format.length(); ) {
      char first = format.charAt(at);
      char second = at + 1 < format.length() ? format.charAt(at + 1) : ' ';
      boolean isIndexed =
          first == '{' && Character.isDigit(second) && format.startsWith("}", at + 2);
      if (!isIndexed
          && !(first == '{' && second == '}')
          && !(first == '%' && (second == 's' || second == 'd'))) {
        filled.append(format.charAt(at++));
        continue;
      }
      int index = isIndexed ? Character.digit(second, 10) : next++;
      int end = at + (isIndexed ? 3 : 2);
      CharSequence text = index < arguments.length ? textOf(arguments[index]) : null;
      if (text == null) {
        filled.append(format, at, end);
      } else {
        Message.appendAbridged(text, filled);
      }
      at = end;
    }
    return abridgeIfLarge(filled);
  }

  /**
   * Adds a pair to the text of an event without a message, as the code's wording of it has them.
   */
  static void appendPair(@Nullable String key, @Nullable Object value, StringBuilder to) {
    CharSequence text = value instanceof Enum<?> constant ? constant.name() : textOf(value);
    to.append(to.length() == 0 ? "" : " ").append(key).append('=');
    Message.appendAbridged(text == null ? "{}" : text, to);
  }

  /** Returns this thread's builder, so that no call allocates one. */
  static StringBuilder emptyBuilder() {
    StringBuilder builder = BUILDER.get();
    builder.setLength(0);
    return builder;
  }

  /** Returns the text of this thread's builder, which does not keep the room for a large one. */
  static CharSequence abridgeIfLarge(StringBuilder builder) {
    if (builder.capacity() <= LARGEST_BUILDER) {
      return builder;
    }
    BUILDER.remove();
    return Message.abridge(builder);
  }

  /** Null unless the argument is text already. */
  private static @Nullable CharSequence textOf(@Nullable Object argument) {
    if (argument instanceof String || argument instanceof StringBuilder) {
      return (CharSequence) argument;
    }
    if (argument instanceof StringBuffer) {
      return argument.toString();
    }
    return argument instanceof CharSequence lazy ? SpringMessages.textIfFormatted(lazy) : null;
  }

  /**
   * Returns how much longer the message is than its format string, or {@link #NEEDS_FORMATTING}.
   */
  static long addedBytes(@Nullable Object @Nullable [] arguments) {
    long sum = 0;
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      long added = addedBy(arguments[i]);
      if (added == NEEDS_FORMATTING) {
        return added;
      }
      sum += added;
    }
    return sum;
  }

  /** Like {@link #addedBytes}, but leaves out the arguments that need formatting. */
  static long addedBytesOfPlain(@Nullable Object @Nullable [] arguments) {
    long sum = 0;
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      long added = addedBy(arguments[i]);
      sum += added == NEEDS_FORMATTING ? 0 : added;
    }
    return sum;
  }

  /** Returns the size of a value as text, or a usual size if only its own code could tell. */
  static long guessBytes(@Nullable Object value) {
    long added = addedBy(value);
    return added == NEEDS_FORMATTING ? USUAL_VALUE_BYTES : added + PLACEHOLDER_BYTES;
  }

  static long addedBy(@Nullable Object argument) {
    if (argument instanceof String text) {
      return TextSize.utf8(text) - PLACEHOLDER_BYTES;
    }
    if (argument instanceof Integer || argument instanceof Long) {
      return digits(((Number) argument).longValue()) - PLACEHOLDER_BYTES;
    }
    if (argument == null
        || argument instanceof Boolean
        || argument instanceof Double
        || argument instanceof UUID) {
      return String.valueOf(argument).length() - PLACEHOLDER_BYTES;
    }
    return NEEDS_FORMATTING;
  }

  static int digits(long value) {
    int digits = value < 0 ? 2 : 1;
    for (long rest = value / 10; rest != 0; rest /= 10) {
      digits++;
    }
    return digits;
  }
}
