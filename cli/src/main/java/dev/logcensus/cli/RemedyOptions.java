package dev.logcensus.cli;

import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.rules.LimitTerms;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.rules.Remedy;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.rules.TraceRate;
import dev.logcensus.internal.statement.Level;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** The options of the {@code limit} command that say what a limit does. */
final class RemedyOptions {
  @Option(
      names = "--traces",
      paramLabel = "RATE",
      description =
          "How many whole stack traces to write for each cause, such as 1/m. Every event is still written.")
  private @Nullable String traces;

  @Option(
      names = "--sample",
      paramLabel = "SHARE",
      description = "Which share of the events to write, such as 5%%. Spares WARN and ERROR.")
  private @Nullable String sample;

  @Option(
      names = "--key",
      paramLabel = "KEY",
      description = "Samples by this MDC key, such as traceId, so that requests stay whole.")
  private @Nullable String key;

  @Option(
      names = "--rate",
      paramLabel = "RATE",
      description =
          "How many events to write, such as 1/s or 600/m. 0 mutes. For an ID without --traces or --sample the default is 1/s.")
  private @Nullable String rate;

  @Option(
      names = "--level",
      paramLabel = "LEVEL",
      description =
          "Limits this level and above. A sample takes WARN or ERROR only if this is one of them.")
  private @Nullable String level;

  boolean isEmpty() {
    return Stream.of(traces, sample, key, rate, level).allMatch(Objects::isNull);
  }

  boolean namesRemedy() {
    return traces != null || sample != null || rate != null;
  }

  /** Whether the limit would drop no event. */
  boolean isOnlyForTraces() {
    return traces != null && sample == null && rate == null;
  }

  /** Throws an {@link IllegalArgumentException} with a message for the user. */
  List<LimitTerms> terms() {
    List<Remedy> remedies = new ArrayList<>();
    if (traces != null) {
      remedies.add(new TraceRate(Rate.parse(traces)));
    }
    if (sample != null) {
      remedies.add(Sample.parse(sample, key));
    } else if (key != null) {
      throw new IllegalArgumentException("--key belongs to a sample. Add --sample 5%");
    }
    if (rate != null || remedies.isEmpty()) {
      remedies.add(Rate.parse(rate == null ? "1/s" : rate));
    }
    Level lowest = level == null ? null : Scope.parseLevel(level);
    return remedies.stream().map(remedy -> new LimitTerms(remedy, lowest)).toList();
  }
}
