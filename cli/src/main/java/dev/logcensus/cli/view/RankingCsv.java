package dev.logcensus.cli.view;

import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.summary.DistinctCount;
import dev.logcensus.internal.summary.Measure;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Surges.Surge;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Writes rankings as CSV. The first ranking sets the columns, and is written with their headings.
 */
public final class RankingCsv {
  private interface LineCell {
    @Nullable Object of(RankingView ranking, RankingLine line);
  }

  private interface RowCell {
    @Nullable Object of(RankingView ranking, Row row);
  }

  private final Map<String, LineCell> columns = new LinkedHashMap<>();

  public String next(RankingView ranking) {
    StringBuilder csv = new StringBuilder();
    if (columns.isEmpty()) {
      addFigures();
      if (ranking.prices() != null) {
        columns.put(
            ranking.hasRates() ? "monthly_cost" : "cost",
            (each, line) -> decimal(each.cost(line.volume())));
      }
      addNames(ranking);
      addDetails(ranking);
      csv.append(Csv.line(columns.keySet()));
    }
    for (RankingLine line : ranking.lines()) {
      List<@Nullable Object> cells = new ArrayList<>();
      columns.values().forEach(cell -> cells.add(cell.of(ranking, line)));
      csv.append(Csv.line(cells));
    }
    return csv.toString();
  }

  private void addFigures() {
    columns.put(
        "time",
        (ranking, line) ->
            ranking.hasRates() ? time(ranking.report().snapshot().toMillis()) : null);
    columns.put("rank", (ranking, line) -> line.isRemainder() ? null : line.rank());
    columns.put("share", (ranking, line) -> decimal(ranking.share(line.volume())));
    columns.put(
        "events_per_second",
        (ranking, line) -> ranking.hasRates() ? decimal(ranking.eventsPerSecond(line)) : null);
    for (Measure measure : Measure.ALL) {
      columns.put(measure.label(), (ranking, line) -> line.counted().get(measure));
    }
    columns.put("error", (ranking, line) -> line.isRemainder() ? null : ranking.error(line));
  }

  private void addNames(RankingView first) {
    RollUp rollUp = first.rollUp();
    columns.put(rollUp == null ? "id" : rollUp.label(), (ranking, line) -> line.name());
    if (rollUp != null) {
      return;
    }
    ofRow("level", (ranking, row) -> row.statement().level().name());
    ofRow("type", (ranking, row) -> row.type());
    ofRow("logger", (ranking, row) -> row.statement().logger());
    ofRow("template", (ranking, row) -> row.statement().template());
    ofRow("exception", (ranking, row) -> row.statement().exception());
    for (String name : first.distinctNames()) {
      ofRow(
          "distinct_" + name,
          (ranking, row) -> ranking.distinct(row, name).map(DistinctCount::count).orElse(null));
    }
    if (first.report().by() == Order.SURGE) {
      ofSurge("surge", surge -> decimal(surge.factor()));
      ofSurge("surging_since", surge -> surge.isSurging() ? time(surge.onsetMillis()) : "");
    }
  }

  private void addDetails(RankingView first) {
    if (first.rollUp() == null) {
      ofRow("origin", (ranking, row) -> row.statement().origin().label());
      ofRow(
          "source",
          (ranking, row) ->
              ranking
                  .report()
                  .summary()
                  .sources()
                  .main(row.statement())
                  .map(CodeLocation::toString)
                  .orElse(null));
      ofRow(
          "limited",
          (ranking, row) ->
              String.valueOf(ranking.report().summary().suppressions().isLimited(row.statement())));
    }
    columns.put("suppressed", (ranking, line) -> line.volume().suppressed().events());
    columns.put("bytes_saved", (ranking, line) -> line.volume().suppressed().bytesSaved());
    columns.put(
        "bytes_meaning", (ranking, line) -> ranking.report().summary().bytesMeaning().label());
    columns.put("trace_bytes", (ranking, line) -> line.volume().traceBytes());
    columns.put("traces_omitted", (ranking, line) -> line.volume().suppressed().traces());
  }

  private void ofRow(String heading, RowCell cell) {
    columns.put(
        heading, (ranking, line) -> line.row() == null ? null : cell.of(ranking, line.row()));
  }

  private void ofSurge(String heading, Function<Surge, Object> cell) {
    ofRow(heading, (ranking, row) -> ranking.surge(row).map(cell).orElse(null));
  }

  static BigDecimal decimal(double value) {
    return BigDecimal.valueOf(value).setScale(6, RoundingMode.HALF_EVEN);
  }

  private static String time(long millis) {
    return Instant.ofEpochMilli(millis).toString();
  }
}
