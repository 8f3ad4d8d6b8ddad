package dev.logcensus.cli.layout;

import dev.logcensus.internal.records.Severities;
import dev.logcensus.internal.statement.Level;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Recognises the words and letters that stand for a level in the header of a log line. */
final class LevelNames {
  /** These are everyday words and loggers' names too, unless they are in capitals. */
  private static final Set<String> ONLY_IN_CAPITALS = Set.of("CONFIG", "FINE", "FINER", "FAILURE");

  private static final Set<String> COMMON_WORDS =
      Set.of(
          "CONFIG", "FAILURE", "FIN", "NOTE", "ALERT", "INF", "ERR", "VERBOSE", "DEFAULT", "QUIET");

  /** The levels of Google Cloud, Liberty and Gradle that the others have no name for. */
  private static final Set<String> MILD = Set.of("DEFAULT", "AUDIT", "LIFECYCLE", "QUIET");

  private static final int LONGEST_NAME = 16;

  private static final Set<String> POSTGRESQL =
      Set.of("LOG", "DETAIL", "HINT", "STATEMENT", "CONTEXT", "QUERY", "LOCATION");

  /** The names that java.util.logging writes in the languages of the JDK, in capitals. */
  private static final Map<String, Level> TRANSLATED = new HashMap<>();

  static {
    Map.of(
            Level.ERROR, "SCHWERWIEGEND,GRAVE,重大,致命的,심각,ALLVARLIG,严重,嚴重",
            Level.WARN, "WARNUNG,ADVERTENCIA,AVERTISSEMENT,AVVERTENZA,警告,경고,ADVERTÊNCIA,VARNING",
            Level.INFO,
                "INFORMACIÓN,INFOS,INFORMAZIONI,情報,정보,INFORMAÇÕES,信息,資訊,"
                    + "KONFIGURATION,CONFIGURAR,CONFIGURAZIONE,構成,구성,CONFIGURAÇÃO,KONFIG,配置,組態",
            Level.DEBUG, "FEIN,DETALLADO,PRÉCIS,BUONO,普通,미세,DETALHADO,FIN,详细,詳細",
            Level.TRACE,
                "FEINER,MUY DETALLADO,PLUS PRÉCIS,MIGLIORE,보다 미세,MAIS DETALHADO,FINARE,较详细,較詳細,"
                    + "AM FEINSTEN,MÁS DETALLADO,LE PLUS PRÉCIS,OTTIMALE,最も詳細,가장 미세,O MAIS DETALHADO,FINASTE,非常详细,最詳細")
        .forEach(
            (level, names) ->
                List.of(names.split(",")).forEach(name -> TRANSLATED.put(name, level)));
  }

  private LevelNames() {}

  /** Leaves out the names that messages use in other senses, even in capitals. */
  static @Nullable Level ofUnmistakableWord(String word) {
    Level level = word.length() > LONGEST_NAME ? null : named(word);
    boolean isCommon = level != null && COMMON_WORDS.contains(word.toUpperCase(Locale.ROOT));
    return isCommon ? null : level;
  }

  static @Nullable Level ofWord(String word) {
    if (POSTGRESQL.contains(word) || word.equals("System")) {
      return Level.INFO;
    }
    Level level = named(word);
    String capitals = level == null ? word : word.toUpperCase(Locale.ROOT);
    return !capitals.equals(word) && ONLY_IN_CAPITALS.contains(capitals) ? null : level;
  }

  /** Returns the level for a letter of Android, glog or WebSphere, or Redis's signs. */
  static @Nullable Level ofSign(char sign) {
    return switch (sign) {
      case 'V', 'T' -> Level.TRACE;
      case 'D', '.', '-' -> Level.DEBUG;
      case 'I', 'A', 'O', '*' -> Level.INFO;
      case 'W', '#' -> Level.WARN;
      case 'E', 'F' -> Level.ERROR;
      default -> null;
    };
  }

  static @Nullable Level ofAnyForm(String text) {
    return text.length() == 1 ? ofSign(text.charAt(0)) : named(text);
  }

  private static @Nullable Level named(String name) {
    Level level = Severities.named(name);
    return level != null ? level : MILD.contains(name) ? Level.INFO : TRANSLATED.get(name);
  }
}
