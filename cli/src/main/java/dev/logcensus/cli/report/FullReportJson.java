package dev.logcensus.cli.report;

import com.google.gson.JsonObject;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.diff.DiffJson;
import dev.logcensus.cli.view.AdviceView;
import dev.logcensus.cli.view.RankingJson;
import dev.logcensus.internal.report.LimitAdvice;

/**
 * Writes a {@link FullReport} as JSON: that of {@code top}, with the breakdowns and the diff added.
 */
public final class FullReportJson {
  private FullReportJson() {}

  /** Returns the JSON, with the first {@code changes} statements of each kind in the diff. */
  public static JsonObject of(FullReport full, int changes) {
    JsonObject json = RankingJson.tree(full.ranking());
    json.add("advice", new AdviceView(full.ranking(), LimitAdvice.ANY_JVM).json());
    json.add("byPackage", RankingJson.groups(full.packages(), full.ranking()));
    json.add("byType", RankingJson.groups(full.types(), full.ranking()));
    json.add("byInstance", RankingJson.groups(full.instances(), full.ranking()));
    Diff diff = full.diff();
    if (diff != null) {
      json.add("diff", DiffJson.of(diff, changes));
    }
    return json;
  }
}
