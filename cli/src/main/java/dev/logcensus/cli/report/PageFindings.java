package dev.logcensus.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.view.RankingJson;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import dev.logcensus.internal.summary.Surges.Surge;
import java.util.Comparator;
import java.util.List;

/**
 * Chooses the statements that the HTML page's opening sentences name. They are chosen among all
 * statements in scope, since --limit may have kept the costliest one out of the table.
 */
final class PageFindings {
  private static final int LARGEST = 5;

  private final RankingView ranking;
  private final Summary summary;

  private PageFindings(RankingView ranking) {
    this.ranking = ranking;
    this.summary = ranking.report().summary();
  }

  static JsonObject of(FullReport full) {
    PageFindings findings = new PageFindings(full.ranking());
    return findings.among(
        findings.summary.rows().stream()
            .filter(it -> full.scope().covers(it.statement()))
            .toList());
  }

  private JsonObject among(List<Row> rows) {
    JsonArray largest = new JsonArray();
    rows.stream()
        .filter(row -> row.counted().bytes() > 0)
        .sorted(
            Comparator.comparingDouble((Row row) -> ranking.cost(Volume.of(row, summary)))
                .thenComparingLong(row -> row.counted().bytes())
                .reversed())
        .limit(LARGEST)
        .forEach(row -> largest.add(describe(row)));
    List<Row> surged = rows.stream().filter(this::hasSurged).toList();
    JsonObject json = new JsonObject();
    json.add("largest", largest);
    json.addProperty("surges", surged.size());
    surged.stream()
        .max(Comparator.comparingLong(row -> row.counted().weight()))
        .ifPresent(row -> json.add("surged", describe(row)));
    rows.stream()
        .filter(row -> suppressed(row) > 0)
        .max(Comparator.comparingLong(this::suppressed))
        .ifPresent(row -> json.add("limited", describe(row)));
    return json;
  }

  private boolean hasSurged(Row row) {
    return summary.surges().of(row.statement().id()).filter(Surge::isSurging).isPresent();
  }

  private long suppressed(Row row) {
    Suppressed held = summary.suppressions().of(row.statement());
    return held.events() + held.traces();
  }

  private JsonObject describe(Row row) {
    JsonObject json = ReportJson.row(row, ranking.report());
    json.addProperty(RankingJson.costField(ranking), ranking.cost(Volume.of(row, summary)));

    return json;
  }
}
