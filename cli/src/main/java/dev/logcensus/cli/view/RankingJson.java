package dev.logcensus.cli.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.internal.report.DetailsJson;
import dev.logcensus.internal.report.RankingLine;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportJson;
import dev.logcensus.internal.report.Volume;
import java.util.List;

/**
 * Writes a ranking as the same JSON that the MBean gives, with groups added for a roll-up and costs
 * added for prices.
 */
public final class RankingJson {
  private RankingJson() {}

  /** Returns the JSON on one line. {@code jvm} is the target for the commands of any advice. */
  public static String of(RankingView ranking, String jvm) {
    JsonObject json = tree(ranking);
    if (ranking.isAboutSavings()) {
      json.add("advice", new AdviceView(ranking, jvm).json());
    }
    return ReportJson.text(json) + "\n";
  }

  public static JsonObject tree(RankingView ranking) {
    Report report = ranking.report();
    JsonObject json = ReportJson.of(report);
    json.addProperty("by", ranking.orderLabel());
    RollUp rollUp = ranking.rollUp();
    if (rollUp != null) {
      json.addProperty("groupBy", rollUp.label());
      json.add("groups", groups(ranking.lines().subList(0, ranking.size()), ranking));
    }
    List<RankingLine> lines = RankingLine.of(report);
    int rows = report.rows().size();
    for (int i = 0; i < rows; i++) {
      addToStatement(
          json.getAsJsonArray("statements").get(i).getAsJsonObject(), lines.get(i), ranking);
    }
    Prices prices = ranking.prices();
    if (prices != null) {
      json.addProperty("pricePerGb", prices.perGb());
      json.addProperty("pricePerMillion", prices.perMillion());
      addCost(json, costField(ranking), ranking.total(), ranking);
      addCost(json.getAsJsonObject("other"), costField(ranking), lines.get(rows).volume(), ranking);
      addCost(
          json,
          ranking.hasRates() ? "shedMonthlyCost" : "shedCost",
          lines.get(rows + 1).volume(),
          ranking);
    }
    return json;
  }

  public static JsonArray groups(List<RankingLine> groups, RankingView ranking) {
    JsonArray array = new JsonArray();
    for (RankingLine group : groups) {
      JsonObject json = new JsonObject();
      json.addProperty("name", group.name());
      ReportJson.addFigures(json, group.counted());
      json.addProperty("error", ranking.error(group));
      DetailsJson.addSuppressed(json, group.volume().suppressed());
      addCost(json, costField(ranking), group.volume(), ranking);
      array.add(json);
    }
    return array;
  }

  private static void addToStatement(JsonObject json, RankingLine line, RankingView ranking) {
    json.addProperty("error", ranking.error(line));
    addCost(json, costField(ranking), line.volume(), ranking);
    addCost(json, costField(ranking) + "Error", Volume.of(line.error()), ranking);
    if (ranking.isAboutSavings()) {
      json.add("saving", Saving.of(line.volume(), ranking.report(), ranking.prices()).json());
    }
  }

  /** Returns the name of the field for {@link RankingView#cost}. */
  public static String costField(RankingView ranking) {
    return ranking.hasRates() ? "monthlyCost" : "cost";
  }

  private static void addCost(JsonObject json, String field, Volume volume, RankingView ranking) {
    if (ranking.prices() != null) {
      json.addProperty(field, RankingCsv.decimal(ranking.cost(volume)));
    }
  }
}
