package dev.logcensus.internal.readers;

import java.lang.reflect.Field;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Reads Spring's {@code LogMessage}, which keeps its text once a layout has asked for it. */
final class SpringMessages {
  private static final String LOG_MESSAGE = "org.springframework.core.log.LogMessage";

  /** The field that holds the text. It is a JDK object, so the class does not keep ours alive. */
  private static final ClassValue<Optional<Field>> RESULT =
      new ClassValue<>() {
        @Override
        protected Optional<Field> computeValue(Class<?> type) {
          if (!type.getName().equals(LOG_MESSAGE)) {
            return type.getSuperclass() == null ? Optional.empty() : get(type.getSuperclass());
          }
          try {
            return Optional.of(type.getDeclaredField("result")).filter(Field::trySetAccessible);
          } catch (NoSuchFieldException | SecurityException otherVersion) {
            return Optional.empty();
          }
        }
      };

  private SpringMessages() {}

  /** Has the message make its text now, if it is a {@code LogMessage}. */
  static void format(@Nullable Object message) {
    try {
      if (message instanceof CharSequence lazy
          && !(message instanceof String)
          && RESULT.get(lazy.getClass()).isPresent()) {
        String unused = lazy.toString();
      }
    } catch (RuntimeException fromApplication) {
      // The layout will meet the same failure, and report it.
    }
  }

  /** Null for any other kind of text, and for a message that would have to be formatted now. */
  static @Nullable String textIfFormatted(CharSequence message) {
    Field result = RESULT.get(message.getClass()).orElse(null);
    try {
      return result != null && result.get(message) instanceof String text ? text : null;
    } catch (IllegalAccessException closed) {
      return null;
    }
  }
}
