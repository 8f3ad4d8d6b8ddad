package dev.logcensus.internal.rules;

import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;
import org.yaml.snakeyaml.nodes.MappingNode;
import org.yaml.snakeyaml.nodes.Node;
import org.yaml.snakeyaml.nodes.NodeTuple;
import org.yaml.snakeyaml.nodes.Tag;

/** The keys and values of a YAML mapping, with merge keys applied and duplicates refused. */
final class YamlMapping {
  /** More than any real file has. It bounds the work that aliases can multiply. */
  private static final int MAX_KEYS = 1_000;

  record KeyAndValue(YamlValue key, YamlValue value) {}

  @FunctionalInterface
  interface ValueReader<T> {
    T read(YamlValue value) throws InvalidRulesException;
  }

  private final YamlValue owner;
  private final Map<String, KeyAndValue> byFoldedKey;

  /** Reads a mapping of {@code known} keys. Keys that start with {@code x-} may hold anchors. */
  YamlMapping(YamlValue owner, List<String> known) throws InvalidRulesException {
    this.owner = owner;
    this.byFoldedKey = entries(owner, Spelling::fold, known.get(0) + ": ...");
    List<String> folded = known.stream().map(Spelling::fold).toList();
    for (KeyAndValue entry : byFoldedKey.values()) {
      String key = entry.key().text();
      if (!folded.contains(Spelling.fold(key)) && !key.startsWith("x-")) {
        throw entry
            .key()
            .error("unknown key " + Spelling.quote(key) + " in " + owner.label(), hint(key, known));
      }
    }
  }

  private static String hint(String key, List<String> known) {
    if (key.contains(":")) {
      return "Put a space after the colon.";
    }
    return Character.isDigit(key.charAt(0))
        ? "Inside braces a comma ends the value: write numbers without one."
        : Spelling.suggest(key, known);
  }

  @Nullable YamlValue get(String key) {
    KeyAndValue entry = byFoldedKey.get(Spelling.fold(key));
    return entry == null ? null : entry.value();
  }

  YamlValue require(String key) throws InvalidRulesException {
    YamlValue value = get(key);
    if (value == null) {
      throw owner.error(owner.label() + " has no '" + key + "'", "Add '" + key + ": ...'.");
    }
    return value;
  }

  <T> T read(String key, ValueReader<T> reader, T fallback) throws InvalidRulesException {
    YamlValue value = get(key);
    return value == null ? fallback : reader.read(value);
  }

  /** Null if the key is absent or has nothing after it. */
  <T> @Nullable T optional(String key, ValueReader<T> reader) throws InvalidRulesException {
    YamlValue value = get(key);
    return value == null || value.isNothing() ? null : reader.read(value);
  }

  /**
   * Returns the entries in file order, then the merged ones, by what {@code identity} makes of the
   * keys.
   */
  static Map<String, KeyAndValue> entries(
      YamlValue owner, UnaryOperator<String> identity, String example)
      throws InvalidRulesException {
    Map<String, KeyAndValue> entries = new LinkedHashMap<>();
    Set<Node> visited = new HashSet<>();
    Deque<YamlValue> pending = new ArrayDeque<>(List.of(owner));
    while (!pending.isEmpty()) {
      YamlValue next = pending.pop();
      if (!(next.node() instanceof MappingNode mapping)) {
        throw next.mustBe(
            "keys and values", "Write it as '" + example + "', with a space after the colon.");
      }
      if (!visited.add(mapping)) {
        continue;
      }
      Map<String, YamlValue> ownKeys = new HashMap<>();
      for (NodeTuple tuple : mapping.getValue()) {
        YamlValue key = YamlValue.of(owner.file(), "a key", tuple.getKeyNode());
        String id = identity.apply(key.text());
        YamlValue first = ownKeys.putIfAbsent(id, key);
        if (first != null) {
          throw key.error(
              "duplicate key "
                  + Spelling.quote(key.text())
                  + ", first given on line "
                  + first.line(),
              "Keep one of them, or start a new list entry with '- '.");
        }
        YamlValue value =
            YamlValue.of(owner.file(), Spelling.quote(key.text()), tuple.getValueNode());
        if (key.node().getTag().equals(Tag.MERGE)) {
          List<YamlValue> merged = value.items(MAX_KEYS);
          for (int i = merged.size() - 1; i >= 0; i--) {
            pending.push(merged.get(i)); // the first one named wins
          }
        } else {
          entries.putIfAbsent(id, new KeyAndValue(key, value));
        }
        if (entries.size() > MAX_KEYS) {
          throw key.error(
              owner.label() + " has more than " + MAX_KEYS + " keys", YamlFile.WRONG_FILE_HINT);
        }
      }
    }
    return entries;
  }
}
