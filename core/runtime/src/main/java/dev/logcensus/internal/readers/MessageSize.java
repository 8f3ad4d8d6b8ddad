package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.text.TextSize;
import org.jspecify.annotations.Nullable;

/** The size of a message, from its format string and arguments, without making it. */
final class MessageSize {
  static final long NEEDS_FORMATTING = -1;

  private MessageSize() {}

  /** Whether the format string says nothing, so that the argument is the real message. */
  static boolean isLonePlaceholder(String format) {
    return format.length() <= 3
        && ("{}".equals(format) || "%s".equals(format) || "{0}".equals(format));
  }

  /** The {@code argumentChars} of {@link Capture#record}. */
  static long argumentChars(@Nullable Object @Nullable [] arguments) {
    if (arguments == null) {
      return Capture.NO_ARGUMENTS;
    }
    long chars = 0;
    for (Object argument : arguments) {
      chars += argumentChars(argument);
    }
    return chars;
  }

  static int argumentChars(@Nullable Object argument) {
    return argument instanceof String text ? text.length() : 0;
  }

  /** The UTF-8 size once each {@code {}} has its argument, or {@link #NEEDS_FORMATTING}. */
  static long withBraces(String format, @Nullable Object @Nullable [] arguments) {
    long bytes = TextSize.utf8(format);
    int at = 0;
    for (int i = 0; arguments != null && i < arguments.length; i++) {
      at = format.indexOf("{}", at);
      if (at < 0) {
        break;
      }
      long size = of(arguments[i]);
      if (size == NEEDS_FORMATTING || (at > 0 && format.charAt(at - 1) == '\\')) {
        return NEEDS_FORMATTING;
      }
      bytes += size - 2;
      at += 2;
    }
    return bytes;
  }

  private static long of(@Nullable Object argument) {
    if (argument instanceof String text) {
      return TextSize.utf8(text);
    }
    if (argument instanceof Integer || argument instanceof Long) {
      return digits(((Number) argument).longValue());
    }
    if (argument == null || argument instanceof Boolean) {
      return String.valueOf(argument).length();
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
