package dev.logcensus.internal.aggregate;

import static dev.logcensus.internal.snapshot.Snapshots.info;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.engine.FakeTicker;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.snapshot.BaselineMatcher;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.summary.FirstOccurrences.First;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class BaselineTest {
  @Test
  void sightingsWaitForTheBaselineAndKeepTheirTime(@TempDir Path folder) {
    List<First> announced = new ArrayList<>();
    CensusListener news =
        new CensusListener() {
          @Override
          public void newStatement(First first, CodeLocation source) {
            announced.add(first);
          }
        };
    FakeTicker ticker = new FakeTicker();
    History history = new History(ticker, news, new Faults());
    history.use(new TestCensus().rules(folder, "baseline: old.lcs").engine.rules());
    Summary piece = new Summary(0.001);
    Snapshots.add(piece, info("Tick"), 1);
    Snapshots.add(piece, info("Tock"), 1);
    history.add(piece);
    long seenAt = ticker.wallMillis();
    ticker.advance(5000);
    assertThat(announced).isEmpty();

    history.useBaseline(new BaselineMatcher(Snapshots.pieces(1, 0, 1).summary()));

    First tock = new First(info("Tock"), "other", seenAt, true);
    assertThat(announced).containsExactly(tock);
    Summary all = history.read(Window.ALL, new Source("s", "i", 1)).get().summary();
    assertThat(all.firsts().list())
        .containsExactlyInAnyOrder(tock, new First(info("Tick"), "other", seenAt, false));
  }
}
