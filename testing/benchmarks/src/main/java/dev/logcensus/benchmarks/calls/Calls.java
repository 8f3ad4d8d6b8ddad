package dev.logcensus.benchmarks.calls;

import dev.logcensus.benchmarks.calls.CallBenchmark.CallKind;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.testkit.LogCorpus;
import dev.logcensus.testkit.LogCorpus.Line;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;
import java.util.function.Consumer;
import java.util.function.Function;

/**
 * Turns a corpus of log lines into shuffled log calls that are ready to make. {@code L} is a
 * framework's logger.
 */
final class Calls {
  /**
   * {@code concatenate} builds the message in compiled code and logs it; only built calls have it.
   */
  @SuppressWarnings("ArrayRecordComponent") // passed to the logger as it is; never compared
  record PreparedCall<L>(
      L logger, Level level, String format, Object[] arguments, Runnable concatenate) {}

  /** Logs a finished message. */
  interface PlainLogger<L> {
    void log(L logger, Level level, String message);
  }

  private Calls() {}

  /**
   * Returns calls for the lines in the benchmark's folder, or for generated lines if it has none.
   */
  static <L> List<PreparedCall<L>> of(
      CallBenchmark benchmark, Function<String, L> loggers, PlainLogger<L> plain) {
    List<Line> lines =
        benchmark.folder.isEmpty()
            ? LogCorpus.generate(benchmark.statements, Math.max(8000, benchmark.statements), 1)
            : LogCorpus.readOrGenerate(benchmark.folder);
    boolean isBuilt = benchmark.kind == CallKind.BUILT;
    Map<String, BiConsumer<Consumer<String>, Object[]>> code =
        CompiledStatements.of(lines.stream().map(Line::template).distinct().toList(), isBuilt);
    Random random = new Random(1);
    List<PreparedCall<L>> calls = new ArrayList<>();
    for (Line line : lines) {
      L logger = loggers.apply(line.logger());
      Level level = Level.parse(line.level()).orElse(Level.INFO);
      String[] values = line.arguments();
      Object[] arguments =
          Arrays.copyOf(
              values, isBuilt ? Math.max(1, values.length) : values.length, Object[].class);
      BiConsumer<Consumer<String>, Object[]> statement =
          code.getOrDefault(line.template(), (log, none) -> {});
      Consumer<String> log = message -> plain.log(logger, level, message);
      if (!isBuilt) {
        // A format string counts as a literal only once it has been seen in a class file.
        statement.accept(log, arguments);
      }
      calls.add(
          new PreparedCall<>(
              logger, level, line.format(), arguments, () -> statement.accept(log, arguments)));
    }
    Collections.shuffle(calls, random);
    return calls;
  }
}
