package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.logcensus.internal.aggregate.CensusListener;
import dev.logcensus.internal.aggregate.History;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.report.Order;
import dev.logcensus.internal.report.Overview;
import dev.logcensus.internal.report.Report;
import dev.logcensus.internal.report.ReportText;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.SnapshotCodec;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges.Surge;
import dev.logcensus.internal.summary.Window;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.IntConsumer;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From the log call to the answer: what is surging, and since when. */
class SurgeTest {
  private final TestCensus census = new TestCensus();
  private final SplittableRandom random = new SplittableRandom(11);
  private int names;

  @ParameterizedTest
  @ValueSource(doubles = {1, 20, 500})
  void aTenfoldSurgeIsFlaggedWithinTenSeconds(double rate) throws Exception {
    run(120, rate);
    assertThat(strongest().isSurging()).isFalse();
    long onset = census.ticker.wallMillis();
    run(10, 10 * rate);

    Surge surge = strongest();
    assertThat(surge.onsetMillis()).isCloseTo(onset, within(2000L));
    assertThat(surge.factor()).isBetween(6.0, 14.0);
    Report report = census.report(Window.MINUTE, Order.SURGE);
    assertThat(ReportText.table(report))
        .containsPattern("Retrying .*surging since 2027.* times its usual");

    Merger merger = new Merger();
    merger.add(SnapshotCodec.decode(SnapshotCodec.encode(report.snapshot())));
    merger.add(new TestCensus().engine.read(Window.MINUTE));
    assertThat(new Overview("1m", merger.snapshot()).text())
        .contains("Retrying", "surging since 2027-03-01T09:0")
        .doesNotContain("Served");

    run(30, rate);
    assertThat(strongest().isSurging()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(ints = {3, 10, 15, 17, 19, 21, 25, 40, 200})
  void aPodThatIdlesBeforeItsTrafficComesDoesNotSurge(int idleSeconds) {
    census.log("web", INFO, "Started", 40);
    for (int second = 0; second < idleSeconds + 120; second++) {
      boolean isIdle = second < idleSeconds;
      // A health probe comes every ten seconds.
      census.log("web", INFO, "Served", isIdle ? (second % 10 == 0 ? 1 : 0) : poisson(30));
      census.log("pay", WARN, "Retrying {}", isIdle ? 0 : poisson(3));
      census.pass(1000);
      assertThat(census.engine.read(Window.MINUTE).summary().surges().surging())
          .as("second %d", second)
          .isZero();
    }

    run(10, 100);
    assertThat(strongest().isSurging()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({"25,5,2", "40,2,0", "90,2,0", "620,0,0", "3600,1,0"})
  void theWarningsThatComeWithTrafficDoNotSurge(int earlySeconds, int earlyRate, int pause) {
    for (int second = 0; second < earlySeconds + pause + 120; second++) {
      boolean hasTraffic = second >= earlySeconds + pause;
      census.log("web", INFO, "Probed", second < earlySeconds ? earlyRate : 0);
      census.log("web", INFO, "Served", hasTraffic ? poisson(30) : 0);
      census.log("pay", WARN, "Retrying {}", hasTraffic ? poisson(5) : 0);
      census.pass(1000);
      assertThat(isSurging("pay", WARN, "Retrying {}")).as("second %d", second).isFalse();
    }
  }

  @ParameterizedTest
  @ValueSource(ints = {0, 1, 30})
  void anOutageOfAYoungPodSurgesHoweverQuietItWas(int rate) {
    census.log("pay", ERROR, "Failed", 1);
    for (int second = 0; second < 95; second++) {
      census.log("web", INFO, "Served", rate);
      census.log("pay", ERROR, "Failed", second < 90 ? 0 : 100);
      census.pass(1000);
    }
    assertThat(isSurging("pay", ERROR, "Failed")).isTrue();
  }

  private boolean isSurging(String logger, Level level, String template) {
    return census
        .engine
        .read(Window.MINUTE)
        .summary()
        .surges()
        .of(Statement.literal(logger, level, template, null).id())
        .filter(Surge::isSurging)
        .isPresent();
  }

  @Test
  void aDayOfPoissonTrafficWithADailyCycleFlagsNothing() {
    List<Statement> flagged = new ArrayList<>();
    CensusListener news =
        new CensusListener() {
          @Override
          public void surgeBegan(
              Statement statement, String type, Surge surge, CodeLocation source) {
            flagged.add(statement);
          }
        };
    // Behind the capture, whose 86,400 harvests would take most of the time.
    History history = new History(census.ticker, news, new Faults());
    IntConsumer passASecondAt =
        percent -> {
          Summary piece = new Summary();
          for (double rate : new double[] {0.02, 0.5, 4, 25}) {
            int events = poisson(rate * percent / 100);
            if (events > 0) {
              piece.add(
                  Statement.literal("at " + rate, INFO, "Served", null),
                  "other",
                  new Figures(events, events, events));
            }
          }
          census.ticker.advance(1000);
          history.add(piece);
        };
    for (int second = 0; second < 86_400; second++) {
      passASecondAt.accept((int) (100 + 80 * Math.sin(2 * Math.PI * second / 86_400)));
    }
    assertThat(flagged).isEmpty();

    passASecondAt.accept(1000);
    assertThat(flagged).isNotEmpty();
  }

  @Test
  void aFloodIsFlaggedAlsoIfItsTemplateIsLearnedDuringIt() {
    run(60, 0);
    long onset = census.ticker.wallMillis();
    runBuilt(1, 1);
    runBuilt(8, 200);

    assertThat(strongest().onsetMillis()).isCloseTo(onset, within(2000L));
  }

  @Test
  void learningTheTemplateOfSteadyTrafficIsNoSurge() {
    for (int second = 0; second < 60; second++) {
      census.log("pay", WARN, "Cannot charge the card of customer " + word(9999), 100);
      census.pass(1000);
    }
    for (int second = 0; second < 20; second++) {
      runBuilt(1, 100);
      assertThat(strongest().isSurging()).isFalse();
    }
  }

  private void run(int seconds, double retriesASecond) {
    for (int second = 0; second < seconds; second++) {
      census.log("web", INFO, "Served", poisson(100));
      census.log("pay", WARN, "Retrying {}", poisson(retriesASecond));
      census.pass(1000);
    }
  }

  private void runBuilt(int seconds, int eventsASecond) {
    for (int second = 0; second < seconds; second++) {
      for (int event = 0; event < eventsASecond; event++) {
        census.log("pay", WARN, "Cannot charge the card of customer " + word(names++));
      }
      census.pass(1000);
    }
  }

  private Surge strongest() {
    Report report = census.report(Window.MINUTE, Order.SURGE);
    return report.summary().surges().of(report.rows().get(0).statement().id()).orElseThrow();
  }

  /** The arrivals within one second. */
  private int poisson(double rate) {
    int events = 0;
    for (double time = random.nextExponential(); time < rate; time += random.nextExponential()) {
      events++;
    }
    return events;
  }
}
