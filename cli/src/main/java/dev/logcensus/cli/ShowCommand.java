package dev.logcensus.cli;

import com.google.gson.JsonObject;
import dev.logcensus.cli.view.Prices;
import dev.logcensus.cli.view.Saving;
import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.CountAnswer;
import dev.logcensus.internal.report.EstimateText;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.report.RowAdvice;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.report.Volume;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.text.Printable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;

/** The {@code show} command, which prints everything that is known about one statement. */
@Command(
    name = "show",
    description = "Shows all about one statement, how to limit it, and what that saves.",
    footerHeading = Main.EXAMPLES,
    footer = {
      "  logcensus show 4242 6f91db33",
      "  logcensus show snapshots/ 6f91db33 --since 2h --json"
    })
final class ShowCommand extends StatementCommand {
  @Mixin private PriceOptions priceOptions = new PriceOptions();

  @Override
  Answer answer(String window, Snapshot snapshot, String id) {
    Summary summary = snapshot.summary();
    Answer page = StatementAnswer.of(window, snapshot, id, jvm());
    Report report = new Report(window, Order.BYTES, snapshot, List.of());
    return new CountAnswer(window, summary, id)
        .row()
        .<Answer>map(
            row ->
                new WithSaving(
                    page,
                    row,
                    report,
                    priceOptions.prices(),
                    eventsByService(window, row.statement().id())))
        .orElse(page);
  }

  /** A statement's page, followed by what its gentlest limit would save in a month, and where. */
  private record WithSaving(
      Answer page, Row row, Report report, @Nullable Prices prices, Map<String, Long> services)
      implements Answer {
    @Override
    public List<String> lines() {
      List<String> lines = new ArrayList<>(page.lines());
      RowAdvice.of(row, report.snapshot())
          .gentlest()
          .flatMap(cut -> Saving.monthly(cut.reduction(), report, prices))
          .ifPresent(
              text -> {
                lines.add("");
                lines.addAll(EstimateText.labelled("Saving", List.of(text)));
                Saving.caution(report).ifPresent(lines::add);
              });
      if (!services.isEmpty()) {
        List<String> where = new ArrayList<>();
        services.forEach(
            (name, events) ->
                where.add(Printable.of(name) + ": " + ReportText.plural(events, "event")));
        where.add(
            "Set a limit in the JVMs or the rules of these services. The fleet itself has none.");
        lines.add("");
        lines.addAll(EstimateText.labelled("Services", where));
      }
      return lines;
    }

    @Override
    public JsonObject json() {
      JsonObject json = page.json();
      json.add("saving", Saving.of(Volume.of(row, report.summary()), report, prices).json());
      JsonObject byService = new JsonObject();
      services.forEach(byService::addProperty);
      json.add("services", services.isEmpty() ? null : byService);
      return json;
    }
  }
}
