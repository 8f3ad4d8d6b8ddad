package dev.logcensus.cli.view;

import com.google.gson.JsonArray;
import com.google.gson.JsonObject;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.console.Style;
import dev.logcensus.internal.report.BillAdvice;
import dev.logcensus.internal.report.LimitAdvice;
import dev.logcensus.internal.report.Reduction;
import dev.logcensus.internal.report.RowAdvice;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.text.Printable;
import dev.logcensus.internal.text.TextWidth;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Writes the advice on cutting the bill that goes with a ranking, as text and as JSON. */
public final class AdviceView {
  private static final String HEADING = "To cut the bill and keep every warning and error:";
  private static final String INDENT = " ".repeat(12);

  private final RankingView ranking;
  private final BillAdvice advice;
  private final String jvm;
  private final long totalBytes;

  /** {@code jvm} is the target for the commands. */
  public AdviceView(RankingView ranking, String jvm) {
    this.ranking = ranking;
    this.jvm = jvm;
    this.totalBytes = ranking.report().total().bytes();
    this.advice = BillAdvice.of(ranking.report().snapshot(), ranking.scope(), ranking::shareOfBill);
  }

  /** Begins with a blank line, unless there is no advice. What is to be pasted is never cut. */
  public List<String> lines(Screen screen) {
    if (advice.rows().isEmpty()) {
      return List.of();
    }
    int width = screen.columns();
    List<String> lines =
        new ArrayList<>(List.of("", screen.paint(Style.BOLD, TextWidth.cut(HEADING, width))));
    for (RowAdvice row : advice.rows()) {
      Statement statement = row.row().statement();
      String name = Abbreviations.statement(statement, Math.max(1, width - INDENT.length()));
      lines.add(TextWidth.cut("  " + LimitAdvice.shortId(statement) + "  " + name, width));
      TextWidth.wrap(
              row.madeOf() + ": " + row.remedy(totalBytes), Math.max(1, width - INDENT.length()))
          .forEach(line -> lines.add(INDENT + line));
    }
    List<String> sentences = new ArrayList<>(together().stream().toList());
    if (!sentences.isEmpty() && ranking.prices() == null) {
      // With prices, the ranking's heading has this.
      Saving.caution(ranking.report()).ifPresent(sentences::add);
    }
    sentences.addAll(advice.notes());
    sentences.forEach(text -> lines.addAll(TextWidth.wrap(Printable.of(text), width)));
    if (!advice.rules().isEmpty()) {
      lines.addAll(List.of("", "Now, in a running JVM:"));
      advice.commands(jvm).forEach(command -> lines.add("  " + command));
      lines.add("For good, in the rules file:");
      lines.addAll(advice.yaml());
    }
    return lines;
  }

  public JsonObject json() {
    JsonArray rows = new JsonArray();
    for (RowAdvice row : advice.rows()) {
      JsonObject entry = row.json(totalBytes, jvm);
      entry.addProperty("id", row.row().statement().hexId());
      rows.add(entry);
    }
    JsonObject json = advice.reduction().json();
    json.add("statements", rows);
    json.addProperty("summary", together().orElse(null));
    json.add("notes", array(advice.notes()));
    json.add("commands", array(advice.commands(jvm)));
    json.add("rules", array(advice.yaml()));
    return json;
  }

  private Optional<String> together() {
    Reduction reduction = advice.reduction();
    return advice.rules().isEmpty()
        ? Optional.empty()
        : Optional.of(
            "These limits save %s of the bytes.".formatted(reduction.shareOf(totalBytes))
                + Saving.monthly(reduction, ranking.report(), ranking.prices())
                    .map(text -> " " + text)
                    .orElse(""));
  }

  private static JsonArray array(List<String> texts) {
    JsonArray array = new JsonArray();
    texts.forEach(array::add);
    return array;
  }
}
