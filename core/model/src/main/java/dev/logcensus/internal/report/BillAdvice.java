package dev.logcensus.internal.report;

import dev.logcensus.internal.rules.LimitRule;
import dev.logcensus.internal.rules.Sample;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/**
 * The gentlest limit for each of the rows that make most of a log, and what they save together.
 *
 * @param rows the dearest first
 * @param rules without repeats, since one rule may serve several rows
 */
public record BillAdvice(
    List<RowAdvice> rows, List<LimitRule> rules, Reduction reduction, Summary summary) {
  private static final int MOST_ROWS = 8;
  private static final int MOST_SHARED_CAUSES = 3;

  /** A row with a smaller share of the bill is not dear. */
  private static final double LEAST_SHARE = 0.02;

  /** {@code share} gives a row's share of the bill, by bytes or by cost. */
  public static BillAdvice of(Snapshot snapshot, Scope scope, ToDoubleFunction<Row> share) {
    List<Row> all = snapshot.summary().rows();
    List<RowAdvice> dear =
        all.stream()
            .filter(row -> scope.covers(row.statement()) && row.counted().bytes() > 0)
            .filter(row -> share.applyAsDouble(row) >= LEAST_SHARE)
            .sorted(
                Comparator.comparingDouble(share)
                    .reversed()
                    .thenComparing(row -> row.statement().id()))
            .limit(MOST_ROWS)
            .map(row -> RowAdvice.of(row, snapshot))
            .toList();
    List<LimitRule> rules =
        dear.stream()
            .flatMap(row -> row.gentlest().stream())
            .map(RowAdvice.Cut::rule)
            .distinct()
            .sorted(Comparator.comparing(rule -> rule.remedy() instanceof Sample))
            .toList();
    return new BillAdvice(dear, rules, Reduction.of(rules, all, snapshot), snapshot.summary());
  }

  /** Returns one command for each remedy. */
  public List<String> commands(String jvm) {
    Map<Object, List<LimitRule>> alike = new LinkedHashMap<>();
    for (LimitRule rule : rules) {
      // A rule for all statements cannot share a command with ids.
      Object kind = List.of(rule.remedy(), rule.levels(), rule.id().isEmpty());
      alike.computeIfAbsent(kind, absent -> new ArrayList<>()).add(rule);
    }
    return alike.values().stream().map(same -> LimitAdvice.command(same, jvm)).toList();
  }

  /** Returns the lines for a rules file. Empty if there is no rule. */
  public List<String> yaml() {
    return rules.isEmpty()
        ? List.of()
        : Stream.concat(
                Stream.of("limits:"), rules.stream().map(it -> "  - " + LimitAdvice.entry(it)))
            .toList();
  }

  /** Returns what else the reader should know, a sentence or two each. */
  public List<String> notes() {
    List<String> notes = new ArrayList<>();
    rows.stream()
        .flatMap(row -> sharedCause(row.row().statement(), summary).stream())
        .distinct()
        .limit(MOST_SHARED_CAUSES)
        .forEach(notes::add);
    if (rules.stream().anyMatch(rule -> rule.remedy() instanceof Sample)) {
      notes.add(
          "A sample drops lines, so leave out any statement that you need in full. To keep or drop"
              + " each request whole, add its MDC key, as in 'key: traceId'.");
    }
    if (rules.stream().anyMatch(rule -> rule.remedy() instanceof Sample && rule.id().isEmpty())) {
      notes.add(
          "A rule for a logger takes all its statements and child loggers. If the log prints the class in place of the logger, as java.util.logging does by default, put in the logger's name.");
    }
    if (!reduction.isSharp()) {
      notes.add("The saving is the higher, the more the events come in bursts.");
    }
    return notes;
  }

  /** Points out that other statements log the most frequent cause of this one too. */
  static Optional<String> sharedCause(Statement statement, Summary summary) {
    List<CauseCount> causes = summary.causes().of(statement);
    if (causes.isEmpty() || causes.get(0).cause().at() == null) {
      return Optional.empty();
    }
    Cause cause = causes.get(0).cause();
    List<String> ids =
        summary.rows().stream()
            .map(Row::statement)
            .filter(other -> other.exception() != null && summary.causes().saw(other, cause))
            .map(LimitAdvice::shortId)
            .sorted()
            .toList();
    return ids.size() < 2
        ? Optional.empty()
        : Optional.of(
            "%s from %s is logged by %d statements: %s%s. If one logs it and throws it on, log it only where it is handled."
                .formatted(
                    cause.exception(),
                    cause.place(),
                    ids.size(),
                    String.join(", ", ids.subList(0, Math.min(MOST_ROWS, ids.size()))),
                    ids.size() > MOST_ROWS ? " and others" : ""));
  }
}
