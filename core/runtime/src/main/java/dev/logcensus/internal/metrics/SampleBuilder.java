package dev.logcensus.internal.metrics;

import static dev.logcensus.internal.metrics.LabelPolicy.inert;

import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressions;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;

/** Gives the series of one reading their labels and values. */
final class SampleBuilder {
  private final Map<Series, Double> values = new LinkedHashMap<>();
  private final Rules rules;
  private final RecentActivity recent;

  SampleBuilder(Rules rules, RecentActivity recent) {
    this.rules = rules;
    this.recent = recent;
  }

  void addHealth(Metrics.MetricsSource source) {
    add(Metric.INTERNAL_ERRORS_TOTAL, Map.of(), source.faults().count());
    flag(Metric.RULES_ERROR, Map.of(), !source.rulesError().isEmpty());
    flag(Metric.SNAPSHOT_ERROR, Map.of(), !source.snapshotError().isEmpty());
    flag(Metric.BASELINE_ERROR, Map.of(), !source.baselineError().isEmpty());
    values.put(new Series(Metric.ENABLED, Map.of()), source.isEnabled() ? 1.0 : 0.0);
    values.put(new Series(Metric.INSTANCES, Map.of()), (double) source.instances());
  }

  void addOverall(Summary all) {
    Summary window = recent.window();
    add(Metric.SHED_EVENTS_TOTAL, Map.of(), all.shed().events());
    add(Metric.IGNORED_EVENTS_TOTAL, Map.of(), all.ignored());
    add(Metric.SUPPRESSED_EVENTS_TOTAL, Map.of(), all.suppressions().total().events());
    add(Metric.OMITTED_TRACES_TOTAL, Map.of(), all.suppressions().total().traces());
    add(Metric.SAVED_BYTES_TOTAL, Map.of(), all.suppressions().total().bytesSaved());
    add(Metric.DISTINCT_STATEMENTS, Map.of(), all.distinctStatements());
    add(Metric.SURGING_STATEMENTS, Map.of(), window.surges().surging());
    for (Level level : Level.ALL) {
      add(Metric.NEW_STATEMENTS, Map.of(Label.LEVEL, level.name()), recent.newStatements(level));
    }
    if (window.totals().of(Level.ERROR).events() > 0) {
      values.put(new Series(Metric.RECENT_ERROR_RATIO, Map.of()), Overview.errorShare(window));
    }
    addDistinct(Metric.RECENT_DISTINCT_VALUES, Map.of(), window.contexts().distinct());
  }

  void addTypes(Summary all) {
    for (String type : all.totals().names()) {
      for (Level level : Level.ALL) {
        Map<Label, String> labels = Map.of(Label.LEVEL, level.name(), Label.TYPE, inert(type));
        Figures figures = all.totals().of(type, level);
        add(Metric.EVENTS_TOTAL, labels, figures.events());
        add(Metric.BYTES_TOTAL, labels, figures.bytes());
        add(Metric.WEIGHT_TOTAL, labels, figures.weight());
      }
      Map<Label, String> labels = Map.of(Label.TYPE, inert(type));
      add(Metric.TYPE_DISTINCT_STATEMENTS, labels, all.distinctStatements(type));
      addDistinct(
          Metric.TYPE_RECENT_DISTINCT_VALUES, labels, recent.window().contexts().distinct(type));
    }
  }

  void addStatement(Statement statement, String type, Figures total, Suppressions limits) {
    Summary window = recent.window();
    Map<Label, String> labels = LabelPolicy.labels(statement, type, rules);
    add(Metric.STATEMENT_EVENTS_TOTAL, labels, total.events());
    add(Metric.STATEMENT_BYTES_TOTAL, labels, total.bytes());
    add(Metric.STATEMENT_WEIGHT_TOTAL, labels, total.weight());
    add(Metric.STATEMENT_SUPPRESSED_EVENTS_TOTAL, labels, limits.of(statement).events());
    add(Metric.STATEMENT_OMITTED_TRACES_TOTAL, labels, limits.of(statement).traces());
    add(Metric.STATEMENT_SAVED_BYTES_TOTAL, labels, limits.of(statement).bytesSaved());
    flag(Metric.STATEMENT_LIMITED, labels, limits.isLimited(statement));
    add(Metric.STATEMENT_RECENT_EVENTS_LOWER_BOUND, labels, recent.eventsAtLeast(statement));
    add(Metric.STATEMENT_RECENT_EVENTS_UPPER_BOUND, labels, recent.eventsAtMost(statement));
    flag(Metric.STATEMENT_NEW, labels, recent.isNew(statement));
    flag(Metric.STATEMENT_SURGING, labels, recent.isSurging(statement));
    window
        .surges()
        .of(statement.id())
        .filter(surge -> surge.factor() > 0)
        .ifPresent(
            surge -> values.put(new Series(Metric.STATEMENT_SURGE_FACTOR, labels), surge.factor()));
    addDistinct(
        Metric.STATEMENT_RECENT_DISTINCT_VALUES, labels, window.contexts().distinct(statement));
  }

  Map<Series, Double> values() {
    return Collections.unmodifiableMap(values);
  }

  private void addDistinct(
      Metric metric, Map<Label, String> labels, Map<String, DistinctCount> counts) {
    counts.forEach(
        (name, distinct) -> {
          Map<Label, String> named = new HashMap<>(labels);
          named.put(Label.NAME, inert(name));
          add(metric, Map.copyOf(named), distinct.count());
        });
  }

  private void flag(Metric metric, Map<Label, String> labels, boolean value) {
    add(metric, labels, value ? 1 : 0);
  }

  /** A series that would be 0 says nothing, and is left out. */
  private void add(Metric metric, Map<Label, String> labels, long value) {
    if (value != 0) {
      values.put(new Series(metric, labels), (double) value);
    }
  }
}
