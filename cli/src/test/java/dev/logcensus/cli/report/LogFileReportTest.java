package dev.logcensus.cli.report;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.cli.console.Screen;
import dev.logcensus.cli.diff.Diff;
import dev.logcensus.cli.logs.SampleLogs;
import dev.logcensus.cli.merge.AttributedMerge;
import dev.logcensus.cli.view.Prices;
import dev.logcensus.cli.view.RankingCsv;
import dev.logcensus.cli.view.RankingView;
import dev.logcensus.internal.report.Answer;
import dev.logcensus.internal.report.NewStatements;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Query;
import dev.logcensus.internal.report.Scope;
import dev.logcensus.internal.report.StatementAnswer;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotCandidate;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.snapshot.SnapshotSelection;
import dev.logcensus.internal.snapshot.TimeRange;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LogFileReportTest {
  @TempDir Path folder;

  @Test
  void aLogWithoutTimesGetsNoRateOrMonthlyFigureEvenWhenSavedOrMerged() throws IOException {
    Snapshot bare = SampleLogs.read(folder, "Cart 7 was saved\n".repeat(20_000));
    Snapshot saved = SnapshotCodec.decode(SnapshotCodec.encode(bare));
    Snapshot timed = SampleLogs.read(folder, SampleLogs.shop(10).text());

    for (FullReport full : List.of(report(timed, bare), report(bare, saved, timed))) {
      assertThat(FullReportText.of(full, 9, Screen.PLAIN))
          .contains(
              "(no times)",
              "These events cost 0.04, at",
              "does not name its logger",
              "Compared by counts")
          .doesNotContain("EVENTS/S", "MONTH", "30 days", "30-day", "/min");
      assertThat(new RankingCsv().next(full.ranking()))
          .containsPattern(",1,[\\d.]+,,20000,")
          .doesNotContain("monthly");
      JsonObject page = PageData.of(full);
      assertThat(page.toString()).doesNotContainIgnoringCase("monthly");
      assertThat(page.has("seconds")).isFalse();
      assertThat(page.getAsJsonObject("diff").getAsJsonObject("after").has("seconds")).isFalse();
    }
  }

  @Test
  void aLogWithoutTimesIsNotDatedByItsFile() throws IOException {
    Snapshot bare = SampleLogs.read(folder, "Cart 7 was saved\n");
    FullReport full = report(bare, bare);
    String id = bare.summary().rows().get(0).statement().hexId();
    Answer page = StatementAnswer.of("all", bare, id);
    Answer news = new NewStatements("all", bare, 9);

    assertThat(
            List.of(
                page.text(),
                page.json().toString(),
                news.text(),
                news.json().toString(),
                FullReportText.of(full, 9, Screen.PLAIN),
                FullReportJson.of(full, 9).toString(),
                new RankingCsv().next(full.ranking())))
        .allSatisfy(
            text -> assertThat(text).contains("Cart <*>").doesNotContainPattern("\\d\\d:\\d\\d:"));
  }

  @Test
  void aSavingHasTwoDigitsUnlessADayWasCounted() throws IOException {
    SampleLogs log = new SampleLogs();
    for (int i = 0; i < 1234; i++) {
      log.add(SampleLogs.START.plusMillis(5L * i), "INFO", "Cart <*> was saved", 7, "");
    }
    Snapshot seconds = SampleLogs.read(folder, log.text());
    log.add(SampleLogs.START.plusSeconds(86_400), "INFO", "Cart <*> was saved", 7, "");
    Snapshot day = SampleLogs.read(folder, log.text());

    assertThat(FullReportText.of(report(seconds, seconds), 9, Screen.PLAIN))
        .contains("cost about 1,000, at", "about 36 GB and 490 million events, which cost 990.");
    assertThat(FullReportText.of(report(day, day), 9, Screen.PLAIN))
        .contains("up to 2.6 MB and 35,200 events, which cost 0.07.");
  }

  @Test
  void aPageHidesRareNamesAndKeepsIdsAndTheOtherWords() throws IOException {
    SampleLogs log = SampleLogs.shop(100);
    Snapshot before = SampleLogs.read(folder, log.text());
    Stream.of(
            "Unknown user Zora Quill from 10.0.0.1",
            "User yusuf is locked",
            "Key (login)=(Xenia Voss) is taken",
            "Mail to Wendel bounced",
            "The ledger is corrupt")
        .forEach(message -> log.add(SampleLogs.START, "ERROR", message, "", ""));
    FullReport full = report(before, SampleLogs.read(folder, log.text()));

    String page = PageData.of(full).toString();

    assertThat(page)
        .doesNotContain("Zora", "Quill", "yusuf", "Xenia", "Voss", "Wendel")
        .contains(
            "Unknown user <*> from <*>", "The ledger is corrupt", "Zahlung <*> für Müller fehlt");
    assertThat(full.report().rows())
        .hasSize(10)
        .allMatch(row -> page.contains(row.statement().hexId()));
  }

  private static FullReport report(Snapshot older, Snapshot... inputs) throws IOException {
    List<SnapshotCandidate> candidates =
        Stream.of(inputs).map(it -> SnapshotCandidate.of("app.log", it)).toList();
    AttributedMerge merged = AttributedMerge.of(SnapshotSelection.of(candidates, TimeRange.ALL));
    Snapshot sum = merged.result().snapshot();
    Prices prices = new Prices(BigDecimal.ZERO, BigDecimal.valueOf(2));
    RankingView ranking =
        new RankingView(
            "all",
            sum,
            Query.top(Order.EVENTS, 20),
            new RankingView.ViewOptions(null, prices, true));
    return new FullReport(
        "app.log", ranking, Scope.ALL, merged, null, Diff.of(older, sum, any -> true));
  }
}
