package dev.logcensus.fleet.weights;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesParser;
import dev.logcensus.internal.wire.WireFormatException;
import dev.logcensus.internal.wire.WireInput;
import dev.logcensus.internal.wire.WireOutput;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;

/**
 * The fleet's rules in force: the last valid rules file combined with the last valid weights table.
 * Immutable.
 */
public final class EffectiveRules {
  public static final EffectiveRules DEFAULT = new EffectiveRules("", Map.of(), Rules.DEFAULT, "");

  private final String rulesFile;
  private final Map<String, Long> table;
  private final Rules rules;
  private final String error;

  private EffectiveRules(String rulesFile, Map<String, Long> table, Rules rules, String error) {
    this.rulesFile = rulesFile;
    this.table = table;
    this.rules = rules;
    this.error = error;
  }

  /**
   * Applies the valid parts of a reading. While nothing changes, {@link #rules} returns the same
   * instance.
   */
  public EffectiveRules updatedBy(WeightsReading reading) {
    String newFile = requireNonNullElse(reading.rulesFile(), rulesFile);
    Map<String, Long> newTable = Map.copyOf(requireNonNullElse(reading.table(), table));
    if (newFile.equals(rulesFile) && newTable.equals(table)) {
      return new EffectiveRules(rulesFile, table, rules, reading.error());
    }
    try {
      Rules parsed =
          newFile.isEmpty()
              ? Rules.DEFAULT
              : RulesParser.parse(newFile.getBytes(ISO_8859_1), "the rules file", Path.of(""));
      return new EffectiveRules(newFile, newTable, parsed.withWeights(newTable), reading.error());
    } catch (InvalidRulesException | IllegalArgumentException e) {
      return new EffectiveRules(rulesFile, table, rules, String.valueOf(e.getMessage()));
    }
  }

  public Rules rules() {
    return rules;
  }

  /** Returns why the file or the table is not in force, or the empty string. */
  public String error() {
    return error;
  }

  /**
   * Returns the weights that were set explicitly for the fleet. They replace those in a JVM's
   * snapshot.
   */
  public Map<String, Long> setWeights() {
    Map<String, Long> weights = new HashMap<>();
    for (LogType type : rules.types()) {
      boolean isSet = table.containsKey(type.name()) || !Rules.DEFAULT.types().contains(type);
      if (isSet && !type.ignored()) {
        weights.put(type.name(), type.weight());
      }
    }
    return weights;
  }

  /** Returns a reading that, passed to {@link #updatedBy}, reproduces these rules. */
  public WeightsReading asReading() {
    return new WeightsReading(rulesFile, table, error);
  }

  public void writeTo(WireOutput out) {
    out.bytes(rulesFile.getBytes(ISO_8859_1));
    out.map(table, WireOutput::text, WireOutput::number);
  }

  public static EffectiveRules readFrom(WireInput in) throws WireFormatException {
    String rulesFile = new String(in.bytes("bytes of rules", Integer.MAX_VALUE), ISO_8859_1);
    Map<String, Long> table = new HashMap<>();
    for (int left = in.count("weights", Integer.MAX_VALUE); left > 0; left--) {
      table.put(in.text(), in.number());
    }
    return DEFAULT.updatedBy(new WeightsReading(rulesFile, table, ""));
  }
}
