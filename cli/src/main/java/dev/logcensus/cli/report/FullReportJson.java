package dev.logcensus.cli.report;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.view.RankingJson;
import dev.logcensus.internal.diff.Diff;
import dev.logcensus.internal.diff.DiffJson;
import dev.logcensus.internal.report.RollUp.Group;
import java.util.List;

/** The JSON of {@code top}, with the breakdowns and the diff. */
public final class FullReportJson {
  private FullReportJson() {}

  /** With the first {@code changes} statements of each kind in the diff. */
  public static JsonObject of(FullReport findings, int changes) {
    JsonObject json = RankingJson.tree(findings.ranking());
    json.add("byPackage", groups(findings.packages(), findings));
    json.add("byType", groups(findings.types(), findings));
    json.add("byInstance", groups(findings.instances(), findings));
    Diff diff = findings.diff();
    if (diff != null) {
      json.add("diff", DiffJson.of(diff, changes));
    }
    return json;
  }

  private static JsonArray groups(List<Group> groups, FullReport findings) {
    JsonArray json = new JsonArray();
    groups.forEach(group -> json.add(RankingJson.group(group, findings.ranking())));
    return json;
  }
}
