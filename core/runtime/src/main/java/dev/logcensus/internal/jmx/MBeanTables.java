package dev.logcensus.internal.jmx;

import dev.logcensus.internal.metrics.Label;
import dev.logcensus.internal.metrics.LabelPolicy;
import dev.logcensus.internal.metrics.Series;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Totals;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import javax.management.openmbean.TabularData;

/**
 * Builds the tables that the MBeans expose. No column is named "type", which is a key of the
 * ObjectName.
 */
final class MBeanTables {
  private record Total(Level level, String type, Figures figures) {}

  private MBeanTables() {}

  static TabularData statements(List<Row> rows, Rules rules) {
    return new OpenTable<Row>("Statement", "A statement and its figures, which are lower bounds")
        .label("id", "The same in every JVM", row -> row.statement().hexId())
        .label("level", "TRACE to ERROR", row -> row.statement().level().name())
        .label("logType", "Its type by the rules", Row::type)
        .label("logger", "The logger's name", row -> row.statement().logger())
        .label(
            "exception",
            "The exception's class, if any",
            row -> Objects.requireNonNullElse(row.statement().exception(), ""))
        .label(
            "template",
            "The format string",
            row -> LabelPolicy.statement(row.statement(), rules).template())
        .figure("events", "At least this many", row -> row.counted().events())
        .figure("bytes", "Added to the log", row -> row.counted().bytes())
        .figure("weight", "Events times their type's weight", row -> row.counted().weight())
        .figure("error", "The true weight is at most this much higher", row -> row.error().weight())
        .of(rows);
  }

  static TabularData totals(Totals totals, Rules rules) {
    List<Total> rows = new ArrayList<>();
    for (String type : LabelPolicy.types(totals, rules)) {
      Level.ALL.forEach(level -> rows.add(new Total(level, type, totals.of(type, level))));
    }
    return new OpenTable<Total>("Total", "The figures of one level and type since the start")
        .label("level", "TRACE to ERROR", total -> total.level.name())
        .label("logType", "The type by the rules", Total::type)
        .figure("events", "Exactly this many", total -> total.figures.events())
        .figure("bytes", "Added to the log", total -> total.figures.bytes())
        .figure("weight", "Events times the type's weight", total -> total.figures.weight())
        .of(rows);
  }

  /** The rules in config/jmx-exporter.yaml match these columns, in this order. */
  static TabularData series(Map<Series, Double> samples, boolean counters) {
    OpenTable<Map.Entry<Series, Double>> table =
        new OpenTable<Map.Entry<Series, Double>>("Series", "A time series and its value")
            .label("metric", "The name in Prometheus", row -> row.getKey().metric().fullName())
            .label("help", "What it measures", row -> row.getKey().metric().help())
            .real("value", "At most a second old", Map.Entry::getValue);
    for (Label label : Label.values()) {
      table.label(
          label == Label.TYPE ? "logType" : label.key(),
          "A label, if not empty",
          row -> row.getKey().labels().getOrDefault(label, ""));
    }
    return table.of(
        samples.entrySet().stream()
            .filter(row -> row.getKey().metric().isCounter() == counters)
            .toList());
  }
}
