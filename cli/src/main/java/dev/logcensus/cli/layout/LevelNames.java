package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.statement.Level;
import java.util.Locale;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the words and letters that stand for a level in the header of a log line. */
final class LevelNames {
  /** These are everyday words and loggers' names too, unless they are in capitals. */
  private static final Set<String> ONLY_IN_CAPITALS = Set.of("CONFIG", "FINE", "FINER", "FAILURE");

  private static final Set<String> POSTGRESQL =
      Set.of("LOG", "DETAIL", "HINT", "STATEMENT", "CONTEXT", "QUERY", "LOCATION");

  private LevelNames() {}

  static @Nullable Level ofWord(String word) {
    if (POSTGRESQL.contains(word) || word.equals("System")) {
      return Level.INFO;
    }
    Level level = Severities.named(word);
    String capitals = level == null ? word : word.toUpperCase(Locale.ROOT);
    return !capitals.equals(word) && ONLY_IN_CAPITALS.contains(capitals) ? null : level;
  }

  /** Returns the level for one of Android's or glog's letters, or Redis's signs. */
  static @Nullable Level ofSign(char sign) {
    return switch (sign) {
      case 'V', 'T' -> Level.TRACE;
      case 'D', '.', '-' -> Level.DEBUG;
      case 'I', '*' -> Level.INFO;
      case 'W', '#' -> Level.WARN;
      case 'E', 'F' -> Level.ERROR;
      default -> null;
    };
  }

  static @Nullable Level ofAnyForm(String text) {
    return text.length() == 1 ? ofSign(text.charAt(0)) : Severities.named(text);
  }
}
