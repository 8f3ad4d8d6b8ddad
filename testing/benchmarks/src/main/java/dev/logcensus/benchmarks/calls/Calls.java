package dev.logcensus.benchmarks.calls;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.Function;

/** A corpus as log calls that are ready to make, shuffled. {@code L} is a framework's logger. */
final class Calls {
  /** {@code head + tail} is the finished message, for a call that concatenates. */
  @SuppressWarnings("ArrayRecordComponent") // passed to the logger as it is; never compared
  record Call<L>(
      L logger, Level level, String format, Object[] arguments, String head, String tail) {}

  private Calls() {}

  /** From the folder; or, if there is none, generated with this many statements. */
  static <L> List<Call<L>> of(String folder, int statements, Function<String, L> loggers) {
    List<Line> lines =
        folder.isEmpty()
            ? LogCorpus.generate(statements, Math.max(8000, statements), 1)
            : LogCorpus.readOrGenerate(folder);
    List<Call<L>> calls = new ArrayList<>();
    for (Line line : lines) {
      String[] values = line.arguments();
      int half = line.message().length() / 2;
      calls.add(
          new Call<>(
              loggers.apply(line.logger()),
              Level.parse(line.level()).orElse(Level.INFO),
              line.format(),
              Arrays.copyOf(values, values.length, Object[].class),
              line.message().substring(0, half),
              line.message().substring(half)));
    }
    Collections.shuffle(calls, new Random(1));
    return calls;
  }
}
