package dev.logcensus.internal.report;

import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Totals;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/**
 * A ranking of loggers or types. Shed events are inside their groups, since their logger and type
 * are known. Always: total = groups + other.
 */
public record RollUp(Key key, List<Group> groups, Figures other) {
  /** What is ranked. */
  public enum Key {
    LOGGER,
    TYPE;

    public String label() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  /** The truth lies between {@code counted} and {@code counted + error}. */
  public record Group(String name, Figures counted, Figures error) {}

  public static RollUp of(Key key, Summary summary, Query query) {
    Figures total = summary.totals().sum();
    List<Group> all =
        key == Key.TYPE && query.scope().loggers().isEmpty()
            ? exactTypes(summary, query.scope())
            : summed(key, summary, query.scope());
    List<Group> groups =
        all.stream()
            .filter(group -> group.counted.events() > 0)
            .filter(group -> query.supports(group.counted.plus(group.error), total))
            .sorted(
                Comparator.comparingLong((Group group) -> -group.counted.get(query.by().measure()))
                    .thenComparing(Group::name))
            .limit(query.limit())
            .toList();
    return new RollUp(
        key, groups, groups.stream().map(Group::counted).reduce(total, Figures::minus));
  }

  private static List<Group> exactTypes(Summary summary, Scope scope) {
    return summary.totals().names().stream()
        .map(type -> new Group(type, inScope(summary.totals(), type, scope), Figures.ZERO))
        .toList();
  }

  /** What cannot be placed could all belong to any one group, so it is the error of each. */
  private static List<Group> summed(Key key, Summary summary, Scope scope) {
    Map<String, Figures> sums = new HashMap<>();
    Figures unplaced =
        scope.levels().stream().map(summary.totals()::of).reduce(Figures.ZERO, Figures::plus);
    for (Row row : summary.rows()) {
      if (row.statement().level().isAtLeast(scope.from())) {
        unplaced = unplaced.minus(row.counted());
      }
      if (scope.covers(row.statement())) {
        String name = key == Key.LOGGER ? row.statement().logger() : row.type();
        sums.merge(name, row.counted(), Figures::plus);
      }
    }
    for (String logger : summary.shedByLogger().names().tailSet("", false)) {
      Figures shed = inScope(summary.shedByLogger(), logger, scope);
      if (!scope.covers(logger)) {
        unplaced = unplaced.minus(shed);
      } else if (key == Key.LOGGER) {
        unplaced = unplaced.minus(shed);
        sums.merge(logger, shed, Figures::plus);
      }
    }
    Figures error = unplaced;
    return sums.entrySet().stream()
        .map(sum -> new Group(sum.getKey(), sum.getValue(), error))
        .toList();
  }

  private static Figures inScope(Totals totals, String name, Scope scope) {
    return scope.levels().stream()
        .map(level -> totals.of(name, level))
        .reduce(Figures.ZERO, Figures::plus);
  }
}
