package dev.logcensus.cli.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.RollUp;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Row;

/** The report that the MBean gives. A roll-up adds its groups to it, and prices add costs. */
public final class RankingJson {
  private static final String COST = "monthlyCost";

  private RankingJson() {}

  /** On one line. */
  public static String of(RankingView ranking) {
    return ReportJson.text(tree(ranking)) + "\n";
  }

  public static JsonObject tree(RankingView ranking) {
    JsonObject json = ReportJson.of(ranking.report());
    RollUp rollUp = ranking.rollUp();
    if (rollUp != null) {
      JsonArray groups = new JsonArray();
      rollUp.groups().forEach(group -> groups.add(group(group, ranking)));
      json.addProperty("groupBy", rollUp.key().label());
      json.add("groups", groups);
    }
    Prices prices = ranking.prices();
    if (prices != null) {
      json.addProperty("pricePerGb", prices.perGb());
      json.addProperty("pricePerMillion", prices.perMillion());
      addCosts(json, ranking);
    }
    return json;
  }

  public static JsonObject group(RollUp.Group group, RankingView ranking) {
    JsonObject json = new JsonObject();
    json.addProperty("name", group.name());
    ReportJson.addFigures(json, group.counted());
    json.addProperty("error", group.error().get(ranking.report().by().measure()));
    addCost(json, COST, group.counted(), ranking);
    return json;
  }

  private static void addCosts(JsonObject json, RankingView ranking) {
    Report report = ranking.report();
    addCost(json, COST, report.total(), ranking);
    addCost(json, "shedMonthlyCost", report.summary().shed(), ranking);
    addCost(json.getAsJsonObject("other"), COST, report.other(), ranking);
    for (int i = 0; i < report.rows().size(); i++) {
      Row row = report.rows().get(i);
      JsonObject entry = json.getAsJsonArray("statements").get(i).getAsJsonObject();
      addCost(entry, COST, row.counted(), ranking);
      addCost(entry, "monthlyCostError", row.error(), ranking);
    }
  }

  private static void addCost(JsonObject json, String field, Figures figures, RankingView ranking) {
    if (ranking.prices() != null) {
      json.addProperty(field, RankingCsv.decimal(ranking.monthlyCost(figures)));
    }
  }
}
