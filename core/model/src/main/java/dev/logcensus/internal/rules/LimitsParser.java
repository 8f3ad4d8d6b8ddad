package dev.logcensus.internal.rules;

import dev.logcensus.internal.statement.Level;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;

/** Parses the {@code limits} list of a rules file. */
final class LimitsParser {
  private static final List<String> KEYS =
      List.of("id", "logger", "level", "levels", "rate", "traces", "sample", "key");

  /** Bounds the work of finding the rule for a statement, which a logging thread does. */
  private static final int MAX_PATTERNS = 500;

  private LimitsParser() {}

  static List<LimitRule> parse(YamlValue list) throws InvalidRulesException {
    if (!list.isList() && !list.isNothing()) {
      throw list.mustBe("a list", "Write each limit as '- { id: 6f91db33, rate: 1/s }'.");
    }
    List<LimitRule> rules = new ArrayList<>();
    int patterns = 0;
    int entries = 0;
    for (YamlValue item : list.items(MAX_PATTERNS)) {
      List<LimitRule> entry = entry(new YamlValue(item.file(), "limit " + ++entries, item.node()));
      patterns += entry.get(0).loggers().size();
      if (patterns > MAX_PATTERNS) {
        throw item.error(
            "the limits name more than " + MAX_PATTERNS + " loggers", "Name their parents.");
      }
      rules.addAll(entry);
    }
    return rules;
  }

  private static List<LimitRule> entry(YamlValue entry) throws InvalidRulesException {
    YamlMapping fields = new YamlMapping(entry, KEYS);
    List<Remedy> remedies = remedies(fields);
    if (remedies.isEmpty()) {
      throw entry.error(
          entry.label() + " has none of 'traces', 'sample' and 'rate'",
          "Add one, such as 'traces: 1/m', 'sample: 5%' or 'rate: 1/s'.");
    }
    String id = fields.read("id", LimitsParser::id, "");
    var loggers = fields.read("logger", TypesParser::loggers, List.of(LoggerPattern.ALL));
    boolean isList = fields.get("levels") != null;
    Set<Level> levels = TypesParser.levels(fields);
    return remedies.stream()
        .map(
            it ->
                new LimitRule(
                    id,
                    loggers,
                    isList ? levels : LimitRule.levelsFrom(Collections.min(levels), it),
                    it))
        .toList();
  }

  private static List<Remedy> remedies(YamlMapping fields) throws InvalidRulesException {
    List<Remedy> remedies = new ArrayList<>();
    YamlValue traces = fields.get("traces");
    if (traces != null) {
      remedies.add(new TraceRate(rate(traces)));
    }
    YamlValue sample = fields.get("sample");
    YamlValue key = fields.get("key");
    if (sample != null) {
      String share = sample.text();
      String name = key == null ? null : key.text();
      remedies.add(sample.checked(() -> Sample.parse(share, name), "Correct the sample."));
    } else if (key != null) {
      throw key.error("'key' belongs to a sample", "Add 'sample: 5%', or remove the key.");
    }
    YamlValue rate = fields.get("rate");
    if (rate != null) {
      remedies.add(rate(rate));
    }
    return remedies;
  }

  private static Rate rate(YamlValue value) throws InvalidRulesException {
    String typed = value.text();
    return value.checked(() -> Rate.parse(typed), "Correct the rate.");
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
