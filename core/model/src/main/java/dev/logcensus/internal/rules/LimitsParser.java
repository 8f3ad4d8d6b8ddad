package dev.logcensus.internal.rules;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/** Parses the {@code limits} list of a rules file. */
final class LimitsParser {
  private static final List<String> KEYS = List.of("id", "logger", "level", "levels", "rate");

  /** Bounds the work of finding the rule for a statement, which a logging thread does. */
  private static final int MAX_PATTERNS = 500;

  private LimitsParser() {}

  static List<LimitRule> parse(YamlValue list) throws InvalidRulesException {
    if (!list.isList() && !list.isNothing()) {
      throw list.mustBe("a list", "Write each limit as '- { id: 6f91db33, rate: 1/s }'.");
    }
    List<LimitRule> rules = new ArrayList<>();
    int patterns = 0;
    for (YamlValue item : list.items(MAX_PATTERNS)) {
      LimitRule rule = rule(new YamlValue(item.file(), "limit " + (rules.size() + 1), item.node()));
      patterns += rule.loggers().size();
      if (patterns > MAX_PATTERNS) {
        throw item.error(
            "the limits name more than " + MAX_PATTERNS + " loggers", "Name their parents.");
      }
      rules.add(rule);
    }
    return rules;
  }

  private static LimitRule rule(YamlValue rule) throws InvalidRulesException {
    YamlMapping fields = new YamlMapping(rule, KEYS);
    YamlValue rate = fields.require("rate");
    String typedRate = rate.text();
    return new LimitRule(
        fields.read("id", LimitsParser::id, ""),
        fields.read("logger", TypesParser::loggers, List.of(LoggerPattern.ALL)),
        TypesParser.levels(fields),
        rate.checked(() -> Rate.parse(typedRate), "Correct the rate."));
  }

  /** With fewer digits, a statement of some later release could match by chance. */
  private static String id(YamlValue value) throws InvalidRulesException {
    String id = value.text().toLowerCase(Locale.ROOT);
    if (!id.matches("[0-9a-f]{8,16}")) {
      throw value.mustBe(
          "the first 8 to 16 hex digits of a statement's id", "Copy it from 'logcensus top'.");
    }
    return id;
  }
}
