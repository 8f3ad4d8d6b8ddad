package dev.logcensus.benchmarks.template;

import dev.logcensus.internal.miner.GeneratedNames;
import dev.logcensus.internal.miner.TemplateMiner;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.testkit.LogCorpus.Line;

/** A corpus line in the form in which the census hands it to the template miner. */
record CorpusEvent(String logger, Level level, String text) {
  static CorpusEvent of(Line line) {
    // A copy, so that texts lie in memory in the order they are read, as new messages do.
    char[] message = line.message().toCharArray();
    return new CorpusEvent(
        GeneratedNames.logger(line.logger()),
        Level.parse(line.level()).orElse(Level.INFO),
        new String(message, 0, Math.min(message.length, Statement.MAX_TEXT)));
  }

  Statement derive(TemplateMiner miner) {
    return miner.derive(logger, level, null, text);
  }
}
