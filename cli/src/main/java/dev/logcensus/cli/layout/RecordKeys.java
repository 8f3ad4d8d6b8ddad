package dev.logcensus.cli.layout;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.logcensus.internal.records.Field;
import dev.logcensus.internal.records.RecordParser;
import dev.logcensus.internal.time.KnownTimes;
import dev.logcensus.internal.time.Timestamp;
import java.io.IOException;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.BiPredicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Says under which keys the records of one log have their fields. Besides the usual keys, it has
 * those that a sample shows by their names, at any depth, or by their values.
 */
public final class RecordKeys {
  /** The keys of exports and of rarer layouts, which rank after the usual ones. */
  private static final Map<Field, String> MORE =
      Map.of(
          Field.MESSAGE,
          "textPayload _raw line content body LogMessage LogEntry RenderedMessage ResultDescription text",
          Field.LOGGER,
          "logger.name component category module scope.name",
          Field.LEVEL,
          "severityText logLevel severityLevel",
          Field.EXCEPTION,
          "_exception.class",
          Field.STACK_TRACE,
          "stacktrace error.stack _exception.stackTrace full_message",
          Field.TIME,
          "__REALTIME_TIMESTAMP timestampSeconds timestamp.seconds");

  /** These are common words, which name a field only where a layout is known to put them. */
  private static final Set<String> ONLY_AT_THE_TOP = Set.of("name", "channel", "priority", "pri");

  private static final List<Field> LEARNED =
      List.of(
          Field.MESSAGE, Field.LOGGER, Field.LEVEL, Field.EXCEPTION, Field.STACK_TRACE, Field.TIME);

  private static final Pattern PUNCTUATION = Pattern.compile("[-_@ ]");

  private final Map<Field, List<String>> paths = new EnumMap<>(Field.class);

  /** Takes records as maps from the paths of their values to those values. */
  public RecordKeys(List<Map<String, String>> sample) {
    Set<String> seen = new LinkedHashSet<>();
    sample.forEach(record -> seen.addAll(record.keySet()));
    for (Field field : Field.values()) {
      paths.put(field, new ArrayList<>(knownPaths(field)));
    }
    for (Field field : LEARNED) {
      if (sample.stream().anyMatch(record -> !has(record, field))) {
        pathsOf(field).addAll(byName(field, seen, sample));
      }
    }
    addBesideMessage(seen);
    addByValue(Field.LEVEL, seen, sample, RecordKeys::isLevel);
    addByValue(Field.TIME, seen, sample, RecordKeys::isTime);
  }

  /** Returns a parser that also keeps the values at the other paths. */
  public RecordParser parser(List<String> others) {
    return new RecordParser(this::pathsOf, others);
  }

  /** Returns the path at which a record has this field, if it does. */
  public @Nullable String pathIn(Map<String, String> record, Field field) {
    return pathsOf(field).stream().filter(record::containsKey).findFirst().orElse(null);
  }

  private boolean has(Map<String, String> record, Field field) {
    return pathIn(record, field) != null;
  }

  /** Returns the values of a JSON object by their paths, up to any damage, and less its arrays. */
  public static Map<String, String> valuesOf(String json) {
    Map<String, String> values = new LinkedHashMap<>();
    try (JsonParser in = Json.FACTORY.createParser(json)) {
      if (in.nextToken() == JsonToken.START_OBJECT) {
        collect(in, "", values);
      }
    } catch (IOException cutOrDamaged) {
      // What came before is enough to learn from.
    }
    return values;
  }

  /** Returns a key without what varies between the spellings of one name. */
  public static String plain(String key) {
    return PUNCTUATION.matcher(key).replaceAll("").toLowerCase(Locale.ROOT);
  }

  /** Keeps the parser's classes out of a command that reads no JSON. */
  private static final class Json {
    static final JsonFactory FACTORY = new JsonFactory();
  }

  private static void collect(JsonParser in, String prefix, Map<String, String> values)
      throws IOException {
    for (String key = in.nextFieldName(); key != null; key = in.nextFieldName()) {
      JsonToken token = in.nextToken();
      if (token == JsonToken.START_OBJECT) {
        collect(in, prefix + key + ".", values);
      } else if (token == JsonToken.START_ARRAY) {
        in.skipChildren();
      } else if (token != JsonToken.VALUE_NULL) {
        values.put(prefix + key, in.getText());
      }
    }
  }

  private List<String> pathsOf(Field field) {
    return requireNonNull(paths.get(field));
  }

  private static List<String> knownPaths(Field field) {
    return Stream.concat(
            field.usualPaths().stream(), Stream.of(MORE.getOrDefault(field, "").split(" ")))
        .filter(path -> !path.isEmpty())
        .toList();
  }

  /** A nested key counts only if most records have it, since it may be the application's data. */
  private static List<String> byName(
      Field field, Set<String> seen, List<Map<String, String>> sample) {
    Map<String, String> plainPaths = new LinkedHashMap<>();
    seen.forEach(path -> plainPaths.put(path, "." + plain(path)));
    List<String> found = new ArrayList<>();
    for (String known : knownPaths(field)) {
      String ending = "." + plain(known);
      plainPaths.forEach(
          (path, plainPath) -> {
            if (!ONLY_AT_THE_TOP.contains(known)
                && plainPath.endsWith(ending)
                && (field == Field.MESSAGE
                    || plainPath.equals(ending)
                    || valuesAt(path, sample).size() * 2 > sample.size())) {
              found.add(path);
            }
          });
    }
    return found;
  }

  /** An export nests the application's record, whose rarer fields a sample may not show. */
  private void addBesideMessage(Set<String> seen) {
    for (String message : List.copyOf(pathsOf(Field.MESSAGE))) {
      String parent = message.substring(0, message.lastIndexOf('.') + 1);
      if (!parent.isEmpty() && seen.contains(message)) {
        for (Field field : LEARNED) {
          knownPaths(field).stream()
              .filter(path -> !ONLY_AT_THE_TOP.contains(path))
              .forEach(path -> pathsOf(field).add(parent + path));
        }
      }
    }
  }

  private void addByValue(
      Field field,
      Set<String> seen,
      List<Map<String, String>> sample,
      BiPredicate<String, String> fits) {
    if (sample.stream().filter(record -> has(record, field)).count() * 2 > sample.size()) {
      return;
    }
    for (String path : seen) {
      List<String> values = valuesAt(path, sample);
      long fitting = values.stream().filter(value -> fits.test(path, value)).count();
      // Some layouts write a level only if it is not INFO.
      boolean isRareLevel =
          field == Field.LEVEL
              && values.stream()
                  .allMatch(value -> value.matches("WARN(ING)?|ERROR|SEVERE|FATAL|DEBUG"));
      if ((isRareLevel || fitting * 5 >= sample.size() * 4L)
          && !pathsOf(Field.MESSAGE).contains(path)) {
        pathsOf(field).add(path);
        return;
      }
    }
  }

  private static List<String> valuesAt(String path, List<Map<String, String>> sample) {
    return sample.stream().map(record -> record.get(path)).filter(Objects::nonNull).toList();
  }

  /** Azure calls every log record a trace. */
  private static boolean isLevel(String path, String value) {
    return LevelNames.ofAnyForm(value) != null
        && !value.equals("-")
        && !(value.equals("trace") && plain(path).endsWith("type"));
  }

  /** A long number may as well be an id. */
  private static boolean isTime(String path, String value) {
    Timestamp time = KnownTimes.of(value);
    return time != null
        && time.text().length() == value.length()
        && (time.format() != KnownTimes.EPOCH || plain(path).contains("time"));
  }
}
