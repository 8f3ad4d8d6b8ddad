package dev.logcensus.fleet.settings;

import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.records.Field;
import java.io.IOException;
import java.io.Serializable;
import java.io.StringReader;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Properties;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * The fleet's validated settings. They travel to the workers inside the topology, and hold no
 * secret.
 */
public final class Settings implements Serializable {
  private static final long serialVersionUID = 1;

  private static final String KAFKA = "kafka.";
  private static final String FIELD = "field.";
  private static final Pattern TOPIC = Pattern.compile("[\\w.-]{1,200}");

  private static final Map<String, String> TEXTS =
      Map.of(
          "name", "logcensus",
          "events.topic", "",
          "rules", "",
          "weights.url", "",
          "weights.user", "",
          "weights.password", "",
          "weights.table", "log_type_weight");

  private static final Map<String, Integer> NUMBERS =
      Map.of(
          "workers", 2,
          "parallelism", 2,
          "max.services", 100,
          "checkpoint.seconds", 30,
          "late.seconds", 120,
          "weights.seconds", 10);

  private final TreeMap<String, String> values = new TreeMap<>();

  /**
   * Checks every key and value.
   *
   * @throws InvalidSettingsException for the first that is wrong
   */
  public Settings(Map<String, String> typed) {
    typed.forEach((key, value) -> values.put(key, value.strip()));
    values.forEach(Settings::check);
    require(!text(KAFKA + "bootstrap.servers").isEmpty(), "kafka.bootstrap.servers is missing");
    require(name().matches("[\\w-]{1,100}"), "name may hold only letters, digits, _ and -");
    require(TOPIC.matcher(eventsTopic()).matches(), "events.topic is not the name of a topic");
    require(
        text("weights.table").matches("\\w+(\\.\\w+)?"),
        "weights.table may hold only letters, digits, _ and one dot");
    require(
        text("weights.url").matches("|jdbc:(mariadb|mysql):.+"),
        "weights.url must begin with jdbc:mariadb: or jdbc:mysql:");
  }

  /** Reads a properties file. A relative {@code rules} path starts from its folder. */
  public static Settings read(Path file) {
    Properties typed = new Properties();
    try {
      typed.load(new StringReader(Files.readString(file).replaceFirst("^\uFEFF", "")));
      Map<String, String> values = new HashMap<>();
      typed.stringPropertyNames().forEach(key -> values.put(key, typed.getProperty(key).strip()));
      values.computeIfPresent(
          "rules",
          (key, path) -> path.isEmpty() ? "" : "" + file.toAbsolutePath().resolveSibling(path));
      return new Settings(values);
    } catch (NoSuchFileException e) {
      throw new InvalidSettingsException(file + ": no such file");
    } catch (InvalidSettingsException e) {
      throw new InvalidSettingsException(file + ": " + e.getMessage());
    } catch (IOException | IllegalArgumentException e) {
      throw new InvalidSettingsException(file + ": cannot be read as UTF-8 properties: " + e);
    }
  }

  /**
   * Returns the name of the topology, which is also its consumer group and the prefix of its
   * topics.
   */
  public String name() {
    return text("name");
  }

  public String eventsTopic() {
    return text("events.topic").isEmpty() ? name() + "-events" : text("events.topic");
  }

  public String summariesTopic() {
    return name() + "-summaries";
  }

  public String resultsTopic() {
    return name() + "-results";
  }

  public String deadLettersTopic() {
    return name() + "-dead-letters";
  }

  public String stateTopic() {
    return name() + "-state";
  }

  public int workers() {
    return number("workers");
  }

  public int parallelism() {
    return number("parallelism");
  }

  public int maxServices() {
    return number("max.services");
  }

  public long checkpointMillis() {
    return 1000L * number("checkpoint.seconds");
  }

  public long lateMillis() {
    return 1000L * number("late.seconds");
  }

  public long weightsMillis() {
    return 1000L * number("weights.seconds");
  }

  /** Returns the path of the rules file, or the empty string. */
  public String rules() {
    return text("rules");
  }

  public boolean hasDatabase() {
    return !text("weights.url").isEmpty();
  }

  /** Returns the value of {@code weights.<key>}, with its secrets filled in. */
  public String database(String key) {
    return Secrets.resolve("weights." + key, text("weights." + key));
  }

  /** Removes the URL's secrets from a driver's message, which may quote the URL. */
  public String withoutUrlSecrets(String message) {
    return Secrets.hide("weights.url", text("weights.url"), message);
  }

  /** Returns the settings for a Kafka client, with their secrets filled in. */
  public Map<String, Object> kafka() {
    Map<String, Object> client = new HashMap<>();
    values.forEach(
        (key, value) -> {
          if (key.startsWith(KAFKA)) {
            client.put(key.substring(KAFKA.length()), Secrets.resolve(key, value));
          }
        });
    return client;
  }

  /** Returns where a raw record has this field, in order of preference. */
  public List<String> pathsOf(Field field) {
    String typed = values.get(FIELD + field.label());
    return typed == null
        ? field.usualPaths()
        : Stream.of(typed.split(",")).map(String::strip).filter(path -> !path.isEmpty()).toList();
  }

  private String text(String key) {
    return values.getOrDefault(key, TEXTS.getOrDefault(key, ""));
  }

  private int number(String key) {
    String typed = values.get(key);
    return typed == null ? requireNonNull(NUMBERS.get(key)) : Integer.parseInt(typed);
  }

  private static void check(String key, String value) {
    Set<String> known = new TreeSet<>(TEXTS.keySet());
    known.addAll(NUMBERS.keySet());
    Stream.of(Field.values()).forEach(field -> known.add(FIELD + field.label()));
    require(
        key.startsWith(KAFKA) || known.contains(key),
        "unknown key '%s'. Use kafka.* or one of: %s".formatted(key, String.join(", ", known)));
    Secrets.refuseLiteral(key, value);
    require(
        !NUMBERS.containsKey(key) || value.matches("[1-9]\\d{0,5}"),
        "%s must be a whole number from 1 to 999999, not '%s'".formatted(key, value));
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw new InvalidSettingsException(problem);
    }
  }
}
