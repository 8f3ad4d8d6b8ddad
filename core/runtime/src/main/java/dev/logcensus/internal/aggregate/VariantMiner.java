package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Summary;
import org.jspecify.annotations.Nullable;

/**
 * Finds the kinds of message within statements that have no template in the code, by mining
 * templates from a sample of their text.
 */
final class VariantMiner {
  /**
   * This limits mining to about 1% of a core. Only a flood, which is sampled anyway, exceeds it.
   */
  private static final int MOST_IN_A_TICK = 10_000;

  private @Nullable TemplateMiner miner;
  private Rules rules = Rules.DEFAULT;
  private int minedInTick;

  void use(Rules newRules) {
    rules = newRules;
    miner = null;
  }

  /** {@code weight} is the number of events for which the message stands. */
  void add(Statement row, String message, long weight, Summary piece) {
    if (row.origin() != Statement.Origin.TEXT
        || rules.builtText() == BuiltTextPolicy.WITHHOLD
        || ++minedInTick > MOST_IN_A_TICK) {
      return;
    }
    if (miner == null) {
      miner = new TemplateMiner();
      miner.useMasks(rules.masks());
    }
    Statement variant = miner.derive(row.logger(), row.level(), row.exception(), message);
    if (!variant.template().equals(row.template())) {
      piece.variants().add(row, variant, weight);
    }
  }

  void endTick() {
    minedInTick = 0;
  }
}
