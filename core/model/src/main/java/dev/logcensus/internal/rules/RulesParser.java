package dev.logcensus.internal.rules;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/** Reads a rules file. The format is described in docs/rules.md. */
public final class RulesParser {
  private static final List<String> KEYS =
      List.of(
          "types",
          "limits",
          "epsilon",
          "masks",
          "builtText",
          "distinct",
          "breakdown",
          "together",
          "bytesFrom",
          "baseline",
          "metrics",
          "snapshots",
          "service",
          "instance");
  private static final List<String> SNAPSHOT_KEYS =
      List.of("directory", "interval", "keep", "maxSize", "service", "instance");
  private static final int MAX_METRIC_STATEMENTS = 200;
  private static final int MAX_MASKS = 32;
  private static final int MAX_MASK_LENGTH = 1_000;
  private static final int MAX_MDC_KEYS = 4;

  /** In {@code order #\d+}, YAML takes all from the # on for a comment. */
  private static final Pattern CUT_BY_COMMENT = Pattern.compile(" +#\\S");

  private RulesParser() {}

  /**
   * Reads the whole file or none of it.
   *
   * @param fileName what messages call the file
   * @param folder what relative paths in the file start from
   */
  public static Rules parse(byte[] content, String fileName, Path folder)
      throws InvalidRulesException {
    YamlMapping top = new YamlMapping(YamlFile.read(content, fileName), KEYS);
    YamlMapping snapshots =
        top.optional("snapshots", value -> new YamlMapping(value, SNAPSHOT_KEYS));
    Rules defaults = Rules.DEFAULT;
    return new Rules(
        top.read("epsilon", Scalars::epsilon, defaults.epsilon()),
        top.read("types", TypesParser::parse, defaults.typeTable()),
        top.read("limits", LimitsParser::parse, defaults.limits()),
        top.read("masks", RulesParser::masks, defaults.masks()),
        top.read("builtText", RulesParser::builtText, defaults.builtText()),
        top.read("distinct", RulesParser::distinct, defaults.distinct()),
        top.read("breakdown", RulesParser::breakdown, defaults.breakdown()),
        top.optional("together", RulesParser::together),
        top.optional("bytesFrom", YamlValue::text),
        top.optional("baseline", value -> path(value, folder)),
        snapshots == null ? null : snapshots(snapshots, folder),
        identity("service", top, snapshots),
        identity("instance", top, snapshots),
        top.read("metrics", RulesParser::metricStatements, defaults.metricStatements()));
  }

  private static List<Pattern> masks(YamlValue list) throws InvalidRulesException {
    List<Pattern> masks = new ArrayList<>();
    for (YamlValue item : list.items(MAX_MASKS)) {
      masks.add(mask(new YamlValue(item.file(), "a mask", item.node())));
    }
    return masks;
  }

  private static Pattern mask(YamlValue value) throws InvalidRulesException {
    String text = value.exactText();
    if (text.length() > MAX_MASK_LENGTH) {
      throw value.mustBe(
          "at most " + MAX_MASK_LENGTH + " characters long", "Split it into several.");
    }
    if (value.isUnquoted()
        && CUT_BY_COMMENT.matcher(value.file().textAfter(value.node())).lookingAt()) {
      throw value.error(
          "' #' starts a comment, which cuts the mask short at " + Spelling.quote(text),
          "Put the mask in single quotes.");
    }
    try {
      Pattern mask = Pattern.compile(text);
      if (EmptyMatches.areTooMany(text)) {
        throw value.error(
            "the mask " + Spelling.quote(text) + " could take for ever to match",
            "Too many of its parts can match nothing. Remove empty alternatives, and repeats of them.");
      }
      if (mask.matcher("").find()) {
        throw value.error(
            "the mask " + Spelling.quote(text) + " matches the empty text",
            "Make it need a character: + in place of * or ?.");
      }
      return mask;
    } catch (PatternSyntaxException e) {
      throw value.error(
          "the mask " + Spelling.quote(text) + " is no regular expression: " + e.getDescription(),
          "Use the syntax of java.util.regex.Pattern, in single quotes.");
    }
  }

  private static BuiltTextPolicy builtText(YamlValue value) throws InvalidRulesException {
    List<String> names =
        Arrays.stream(BuiltTextPolicy.values())
            .map(v -> v.name().toLowerCase(Locale.ROOT))
            .toList();
    if (!names.contains(value.text().toLowerCase(Locale.ROOT))) {
      throw value.error(
          "unknown value " + Spelling.quote(value.text()) + " for 'builtText'",
          Spelling.suggest(value.text(), names));
    }
    return BuiltTextPolicy.valueOf(value.text().toUpperCase(Locale.ROOT));
  }

  private static Map<String, String> distinct(YamlValue value) throws InvalidRulesException {
    Map<String, String> keys = new LinkedHashMap<>();
    if (value.isNothing()) {
      return keys;
    }
    for (YamlMapping.KeyAndValue entry :
        YamlMapping.entries(value, UnaryOperator.identity(), "users: userId").values()) {
      String name = entry.key().text();
      entry.key().check(() -> Spelling.check("name in 'distinct'", name), "Choose another name.");
      keys.put(name, mdcKey(entry.value()));
      if (keys.size() > MAX_MDC_KEYS) {
        throw entry
            .key()
            .error("'distinct' has more than " + MAX_MDC_KEYS + " entries", "Remove some.");
      }
    }
    return keys;
  }

  private static List<String> breakdown(YamlValue list) throws InvalidRulesException {
    List<String> keys = new ArrayList<>();
    for (YamlValue item : list.items(MAX_MDC_KEYS)) {
      keys.add(mdcKey(item));
    }
    return keys.stream().distinct().toList();
  }

  private static int metricStatements(YamlValue value) throws InvalidRulesException {
    return new YamlMapping(value, List.of("statements"))
        .read(
            "statements",
            count -> Scalars.count(count, MAX_METRIC_STATEMENTS),
            Rules.DEFAULT.metricStatements());
  }

  private static String together(YamlValue value) throws InvalidRulesException {
    return mdcKey(new YamlMapping(value, List.of("key")).require("key"));
  }

  private static String mdcKey(YamlValue value) throws InvalidRulesException {
    String key = literal(value);
    if (key.contains("%X{")
        || (value.isUnquoted()
            && (key.contains(",") || key.contains(" ") || key.startsWith("-")))) {
      throw value.mustBe(
          "one MDC key",
          "Write the bare key, a list as [tenant, route], and a key with spaces in quotes.");
    }
    return key;
  }

  private static SnapshotSettings snapshots(YamlMapping fields, Path folder)
      throws InvalidRulesException {
    return new SnapshotSettings(
        path(fields.require("directory"), folder),
        fields.read("interval", Scalars::duration, SnapshotSettings.DEFAULT_INTERVAL),
        fields.read("keep", Scalars::duration, SnapshotSettings.DEFAULT_KEEP),
        fields.read("maxSize", Scalars::size, SnapshotSettings.DEFAULT_MAX_BYTES));
  }

  /** Returns the service or the instance, which may stand at the top or in {@code snapshots}. */
  private static @Nullable String identity(
      String key, YamlMapping top, @Nullable YamlMapping snapshots) throws InvalidRulesException {
    String outer = top.optional(key, RulesParser::literal);
    String inner = snapshots == null ? null : snapshots.optional(key, RulesParser::literal);
    if (outer != null && inner != null && !outer.equals(inner)) {
      throw top.require(key)
          .error(
              "'"
                  + key
                  + "' is "
                  + Spelling.quote(outer)
                  + " here, but "
                  + Spelling.quote(inner)
                  + " in 'snapshots'",
              "Keep one of them.");
    }
    return outer != null ? outer : inner;
  }

  private static Path path(YamlValue value, Path folder) throws InvalidRulesException {
    String text = literal(value);
    if (text.startsWith("~")) {
      throw value.mustBe("a path without ~", "Only a shell expands it: write the folder out.");
    }
    return value.checked(() -> folder.resolve(text), "Check the path.");
  }

  /** Logging configurations substitute variables, so people expect it here too. */
  private static String literal(YamlValue value) throws InvalidRulesException {
    if (value.text().contains("${")) {
      throw value.mustBe("written out", "Variables are not substituted in the rules file.");
    }
    return value.text();
  }
}
