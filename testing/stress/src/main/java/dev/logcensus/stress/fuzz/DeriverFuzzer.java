package dev.logcensus.stress.fuzz;

import static dev.logcensus.stress.fuzz.Oracles.require;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.miner.Folding;
import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;

/**
 * Fuzzes the template miner with messages that are separated by zero bytes. Each must get a
 * template, and make a logger name of bounded length. Merging similar templates must not depend on
 * order, must finish in one pass, and must lose no event.
 */
public final class DeriverFuzzer {
  private DeriverFuzzer() {}

  public static void fuzzerTestOneInput(byte[] messages) {
    TemplateMiner miner = new TemplateMiner();
    List<Statement> statements = new ArrayList<>();
    for (String message : new String(messages, UTF_8).split("\0", -1)) {
      require(GeneratedNames.logger(message).length() <= 256, "a logger's name is too long");
      String text = message.substring(0, Math.min(message.length(), Statement.MAX_TEXT));
      statements.add(miner.derive("a", Level.INFO, null, text));
    }
    Map<Long, Statement> folds = Folding.fold(statements, List.of());
    List<Statement> reversed = new ArrayList<>(statements);
    Collections.reverse(reversed);
    require(folds.equals(Folding.fold(reversed, List.of())), "folding depends on the order");
    List<Statement> folded = statements.stream().map(s -> folds.getOrDefault(s.id(), s)).toList();
    require(Folding.fold(folded, List.of()).isEmpty(), "folding again changes something");
    Oracles.requireCountable(statements, miner.learned());
  }
}
