package dev.logcensus.internal.rules;

import static java.util.Objects.requireNonNull;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.text.Printable;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Assigns a log type to a logger and level, by the first rule that matches or else by the defaults.
 * Immutable.
 */
final class TypeTable {
  static final int MAX_OWN_TYPES = 64;

  private static final LogType ERROR = new LogType("error", 100, false);
  private static final LogType WARN = new LogType("warn", 10, false);
  private static final LogType OTHER = new LogType("other", 1, false);
  private static final List<LogType> DEFAULT_TYPES = List.of(ERROR, WARN, OTHER);

  static final TypeTable DEFAULT = new TypeTable(List.of(), Map.of());

  private final List<TypeRule> rules;
  private final Map<String, LogType> byName;
  private final List<LogType> types;

  TypeTable(List<TypeRule> rules, Map<String, LogType> declared) {
    this.rules = List.copyOf(rules);
    byName = new LinkedHashMap<>(declared);
    DEFAULT_TYPES.forEach(type -> byName.putIfAbsent(type.name(), type));
    types = List.copyOf(byName.values());
  }

  /** Returns the default type of this name, as it is when no rule sets it. */
  static @Nullable LogType defaultType(String name) {
    return DEFAULT_TYPES.stream().filter(type -> type.name().equals(name)).findAny().orElse(null);
  }

  /** Throws IllegalArgumentException if there are too many types besides the default ones. */
  static void checkCount(Map<String, LogType> types) {
    if (types.keySet().stream().filter(name -> defaultType(name) == null).count() > MAX_OWN_TYPES) {
      throw new IllegalArgumentException("there are more than " + MAX_OWN_TYPES + " type names");
    }
  }

  List<LogType> types() {
    return types;
  }

  @Nullable LogType type(String name) {
    return byName.get(name);
  }

  LogType classify(String logger, Level level) {
    // Logging threads run this, so it avoids allocating an iterator.
    for (int i = 0; i < rules.size(); i++) {
      TypeRule rule = rules.get(i);
      if (rule.levels().contains(level) && rule.patternFor(logger) != null) {
        return requireNonNull(byName.get(rule.typeName()));
      }
    }
    LogType fallback = level == Level.ERROR ? ERROR : level == Level.WARN ? WARN : OTHER;
    return requireNonNull(byName.get(fallback.name()));
  }

  String explain(String logger, Level level) {
    LogType type = classify(logger, level);
    StringBuilder text = new StringBuilder();
    text.append(Printable.of(logger)).append(" at ").append(level);
    text.append(" has type '").append(type.name()).append("', ");
    text.append(type.ignored() ? "which is ignored." : "weight " + type.weight() + ".");
    for (TypeRule rule : rules) {
      LoggerPattern pattern = rule.patternFor(logger);
      if (pattern == null) {
        continue;
      }
      text.append(" Rule ").append(rule.number()).append(" ('").append(rule.typeName());
      text.append("', line ").append(rule.line()).append(")");
      if (rule.levels().contains(level)) {
        text.append(" is the first match: ").append(pattern.explain(logger));
        boolean anyLevel = rule.levels().size() == Level.ALL.size();
        return text
            + (anyLevel ? ", at any level." : ", and the level is in " + rule.levels() + ".");
      }
      text.append(" covers the logger, but only at ").append(rule.levels()).append(".");
    }
    return text + " No rule matches, so the default for " + level + " applies.";
  }

  TypeTable withWeights(Map<String, Long> weights) {
    Map<String, LogType> changed = new LinkedHashMap<>(byName);
    weights.forEach(
        (name, weight) -> {
          LogType old = changed.get(name);
          changed.put(name, LogType.checked(name, weight, old != null && old.ignored()));
          checkCount(changed);
        });
    return new TypeTable(rules, changed);
  }

  @Override
  public String toString() {
    return types + " by " + rules;
  }
}
