package dev.logcensus.cli.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.view.Ranking.Line;
import dev.logcensus.report.ReportJson;
import dev.logcensus.report.RollUp;
import dev.logcensus.summary.Measure;

/** The report that the MBean gives, on one line. A roll-up adds its groups to it. */
public final class RankingJson {
  private RankingJson() {}

  public static String of(Ranking ranking) {
    JsonObject json = ReportJson.of(ranking.report());
    RollUp rollUp = ranking.rollUp();
    if (rollUp != null) {
      JsonArray groups = new JsonArray();
      ranking.lines().stream()
          .filter(line -> !line.isRemainder())
          .forEach(line -> groups.add(group(line, ranking.report().by().measure())));
      json.addProperty("groupBy", rollUp.key().label());
      json.add("groups", groups);
    }
    return ReportJson.text(json) + "\n";
  }

  private static JsonObject group(Line line, Measure by) {
    JsonObject json = new JsonObject();
    json.addProperty("name", line.name());
    Measure.ALL.forEach(measure -> json.addProperty(measure.label(), line.counted().get(measure)));
    json.addProperty("error", line.error().get(by));
    return json;
  }
}
