package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesParser;
import dev.logcensus.internal.snapshot.Part;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import java.nio.file.Path;
import java.util.List;

/**
 * Fuzzes the rules parser. A file must be refused with one printable line that names it, or give
 * rules that classify any event with a weight in range, and whose names fit in a snapshot.
 */
public final class RulesFuzzer {
  private static final String LOGGER = "com.shop.payments.Card";

  private RulesFuzzer() {}

  public static void fuzzerTestOneInput(byte[] file) {
    try {
      use(RulesParser.parse(file, "rules.yaml", Path.of("folder")));
    } catch (InvalidRulesException refusal) {
      String message = String.valueOf(refusal.getMessage());
      require(message.startsWith("rules.yaml"), "the refusal does not name the file");
      require(message.chars().noneMatch(Character::isISOControl), "the refusal is not one line");
    }
  }

  private static void use(Rules rules) {
    require(rules.epsilon() >= 0.0001 && rules.epsilon() <= 0.1, "epsilon is out of range");
    Summary summary = new Summary(rules.epsilon());
    for (Level level : Level.ALL) {
      LogType type = rules.classify(LOGGER, level);
      require(rules.types().contains(type), "an event got a type that is not listed");
      require(type.weight() >= 1 && type.weight() <= 1_000_000, "a weight is out of range");
      require(!rules.explain(LOGGER, level).isEmpty(), "there is no explanation");
      Statement statement = Statement.literal(LOGGER, level, "Sold", null);
      summary.add(statement, type, 1, 1);
      rules.breakdown().forEach(key -> summary.contexts().addValue(statement, 1, key, "value"));
      for (String name : rules.distinct().keySet()) {
        summary.contexts().addDistinct(statement, type.name(), 1, name, 1);
      }
    }
    Source source =
        new Source(
            requireNonNullElse(rules.service(), ""), requireNonNullElse(rules.instance(), ""), 1);
    Part part = new Part(source, 1, 0, 1, 0, 1, Figures.ZERO);
    Oracles.requireStorable(new Snapshot(List.of(part), summary));
  }
}
