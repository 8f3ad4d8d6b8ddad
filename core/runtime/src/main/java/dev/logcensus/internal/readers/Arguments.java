package dev.logcensus.internal.readers;

import dev.logcensus.internal.text.TextSize;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Sizes the arguments of a message without running any of the application's code. */
final class Arguments {
  /** Stands for the size of arguments that only their own {@code toString} can tell. */
  static final long NEEDS_FORMATTING = Long.MIN_VALUE;

  private static final long PLACEHOLDER_BYTES = "{}".length();

  private Arguments() {}

  /** Whether the format string says nothing, so that the argument is the real message. */
  static boolean isLonePlaceholder(String format) {
    return format.length() <= 3
        && ("{}".equals(format) || "%s".equals(format) || "{0}".equals(format));
  }

  /** How much longer the message is than its format string, or {@link #NEEDS_FORMATTING}. */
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

  /** The same, leaving out the arguments that need formatting. */
  static long addedBytesOfPlain(@Nullable Object @Nullable [] arguments) {
    long sum = 0;
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      long added = addedBy(arguments[i]);
      sum += added == NEEDS_FORMATTING ? 0 : added;
    }
    return sum;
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
