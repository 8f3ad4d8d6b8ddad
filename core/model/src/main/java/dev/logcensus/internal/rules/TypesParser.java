package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** Parses the {@code types} list of a rules file into a {@link TypeTable}. */
final class TypesParser {
  private static final List<String> KEYS =
      List.of("name", "logger", "level", "levels", "weight", "ignore");

  /** Bounds the work of classifying one event. */
  private static final int MAX_PATTERNS = 2_000;

  private final List<TypeRule> rules = new ArrayList<>();
  private final Map<String, LogType> types = new LinkedHashMap<>();
  private int patterns;

  private TypesParser() {}

  static TypeTable parse(YamlValue list) throws InvalidRulesException {
    if (!list.isList() && !list.isNothing()) {
      throw list.mustBe("a list", "Start each rule with '- name: ...'.");
    }
    TypesParser parser = new TypesParser();
    int number = 0;
    for (YamlValue item : list.items(MAX_PATTERNS)) {
      number++;
      parser.add(number, new YamlValue(item.file(), "rule " + number, item.node()));
    }
    return new TypeTable(parser.rules, parser.types);
  }

  private void add(int number, YamlValue rule) throws InvalidRulesException {
    YamlMapping fields = new YamlMapping(rule, KEYS);
    YamlValue nameValue = fields.require("name");
    String name = nameValue.text();
    LogType builtIn = TypeTable.defaultType(name);
    long weight = fields.read("weight", Scalars::weight, builtIn == null ? 1 : builtIn.weight());
    boolean ignored = fields.read("ignore", Scalars::flag, false);
    declare(
        rule,
        nameValue.checked(() -> LogType.checked(name, weight, ignored), "Choose another name."));

    boolean selects =
        fields.get("logger") != null || fields.get("level") != null || fields.get("levels") != null;
    if (builtIn != null && !selects) {
      return; // `{name: error, weight: 500}` reweighs errors; it does not make everything one
    }
    if (builtIn != null && ignored) {
      throw rule.error(
          "ignoring the default type '"
              + name
              + "' would also drop events that this rule does not match",
          "Give the rule a name of its own.");
    }
    List<LoggerPattern> loggers =
        fields.read("logger", TypesParser::loggers, List.of(LoggerPattern.ALL));
    patterns += loggers.size();
    if (patterns > MAX_PATTERNS) {
      throw rule.error(
          "the rules name more than " + MAX_PATTERNS + " loggers", "Name their parents, or use *.");
    }
    rules.add(new TypeRule(number, rule.line(), name, loggers, levels(fields)));
  }

  private void declare(YamlValue rule, LogType type) throws InvalidRulesException {
    LogType earlier = types.putIfAbsent(type.name(), type);
    if (earlier != null && !earlier.equals(type)) {
      throw rule.error(
          "the type "
              + Spelling.quote(type.name())
              + " has "
              + settings(type)
              + " here, but "
              + settings(earlier)
              + " in an earlier rule",
          "Make them the same, or use another name.");
    }
    rule.check(() -> TypeTable.checkCount(types), "Let rules of one weight share a name.");
  }

  private static String settings(LogType type) {
    return "weight " + type.weight() + (type.ignored() ? " and 'ignore'" : "");
  }

  static List<LoggerPattern> loggers(YamlValue value) throws InvalidRulesException {
    List<LoggerPattern> loggers = new ArrayList<>();
    for (YamlValue item : value.items(MAX_PATTERNS)) {
      loggers.add(logger(item));
    }
    if (loggers.isEmpty()) {
      throw value.error("'logger' names no logger", "Name one, or write ROOT for all.");
    }
    return List.copyOf(loggers);
  }

  /** Refuses what would be taken for a name and then never match. */
  private static LoggerPattern logger(YamlValue value) throws InvalidRulesException {
    String name = value.text();
    if (LoggerPattern.isList(name) || (value.isUnquoted() && name.contains(" "))) {
      throw value.mustBe(
          "one name or a list",
          "Write several as [com.a, com.b], and a name with spaces in quotes.");
    }
    if (!LoggerPattern.isName(name)) {
      throw value.mustBe(
          "a logger's name", "Write it as com.shop or '*.health': * is the only wildcard.");
    }
    return LoggerPattern.parse(name);
  }

  static Set<Level> levels(YamlMapping rule) throws InvalidRulesException {
    YamlValue exact = rule.get("levels");
    if (exact == null) {
      return EnumSet.range(rule.read("level", TypesParser::lowestLevel, Level.TRACE), Level.ERROR);
    }
    if (rule.get("level") != null) {
      throw exact.error(
          "a rule has both 'level' and 'levels'",
          "Keep 'level' for one and above, or 'levels' for exact ones.");
    }
    Set<Level> levels = EnumSet.noneOf(Level.class);
    for (YamlValue item : exact.items(MAX_PATTERNS)) {
      for (String name : item.text().split(",", -1)) {
        levels.add(level(item, name));
      }
    }
    if (levels.isEmpty()) {
      throw exact.error("'levels' names no level", "Name some, or remove the key for all.");
    }
    return levels;
  }

  private static Level lowestLevel(YamlValue value) throws InvalidRulesException {
    if (value.isList() || value.text().contains(",")) {
      throw value.mustBe(
          "one level, meaning it and above", "Name exact ones as 'levels: [INFO, WARN]'.");
    }
    return value.text().equalsIgnoreCase("ALL") ? Level.TRACE : level(value, value.text());
  }

  private static Level level(YamlValue place, String name) throws InvalidRulesException {
    Optional<Level> level = Level.parse(name);
    if (level.isEmpty()) {
      String hint =
          name.equalsIgnoreCase("OFF")
              ? "To leave events out, write 'ignore: true'."
              : Spelling.suggest(name, Level.ALL.stream().map(Level::name).toList());
      throw place.error("unknown level " + Spelling.quote(name.strip()), hint);
    }
    return level.get();
  }
}
