package dev.logcensus.internal.summary;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.statement.Statement.Origin;
import dev.logcensus.testkit.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StatementDetailsTest {
  private static final String NPE = "java.lang.NullPointerException";
  private static final Statement SERVLET =
      Statement.code("tomcat", Level.ERROR, "Servlet <*> threw", NPE);
  private static final Statement SQL = Statement.text("sql", Level.DEBUG, null);

  private final Summary summary = new Summary(0.001);

  @Test
  void bytesMayArriveAfterTheirEvents() {
    LogType type = Rules.DEFAULT.classify("sql", Level.DEBUG);
    summary.add(SQL, type, 3, 0);
    Summary later = new Summary(0.001);
    later.add(SQL, type, 0, 300);

    assertThat(later.isEmpty()).isFalse();
    summary.add(later);

    assertThat(summary.rows())
        .extracting(Row::counted)
        .containsExactly(Figures.weighted(3, 300, type.weight()));
    assertThat(summary.totals().sum().bytes()).isEqualTo(300);
  }

  @Test
  void rowsFromTheCodeAreNeverFoldedOrWithheld() {
    List<Statement> rows = new ArrayList<>(List.of(SQL));
    for (int i = 0; i < 50; i++) {
      rows.add(
          Statement.code("sql", Level.DEBUG, "Login refused for " + Words.of(i) + " today", null));
    }
    rows.forEach(row -> Snapshots.add(summary, row, 1));

    summary.fold(List.of());
    summary.applyPolicy(BuiltTextPolicy.WITHHOLD);

    assertThat(summary.statements()).containsExactlyInAnyOrderElementsOf(rows);
  }

  @Test
  void aCauseIsTheSameOnAnotherLineAndInARenumberedLambda() {
    Cause before = Cause.of(NPE, new CodeLocation("a.Ship$1", "lambda$label$0", "Ship.java", 17));
    Cause after = Cause.of(NPE, new CodeLocation("a.Ship$12", "lambda$label$3", "Ship.java", 40));

    assertThat(after.id()).isEqualTo(before.id());
    assertThat(cause(1).id()).isNotEqualTo(cause(2).id());
  }

  @Test
  void aRareCauseOutlastsFrequentOnesAndALostOneIsNeverCalledUnseen() throws IOException {
    Snapshots.add(summary, SERVLET, 1);
    summary.causes().add(SERVLET, cause(0), 1);
    for (int piece = 0; piece < 30; piece++) {
      Summary more = new Summary();
      for (int i = 1; i <= 100; i++) {
        more.causes().add(SERVLET, cause(100 * piece + i), 1000 + i);
      }
      summary.add(more);
    }
    summary.causes().add(SERVLET, cause(5000), 500);
    summary.compact(40_000, 0);
    Summary stored = stored(summary);

    assertThat(stored.causes().of(SERVLET))
        .hasSizeLessThan(50)
        .contains(new CauseCount(cause(0), 1), new CauseCount(cause(5000), 500));
    Absences absences = new Absences(stored);
    assertThat(IntStream.rangeClosed(0, 3000)).noneMatch(i -> absences.neverSaw(SERVLET, cause(i)));
    assertThat(
            IntStream.range(6000, 7000).filter(i -> absences.neverSaw(SERVLET, cause(i))).count())
        .isGreaterThan(900);
  }

  @Test
  void anExceptionThatLostItsStackTraceIsNoNewCause() {
    summary.causes().add(SERVLET, cause(1), 5);
    Absences absences = new Absences(summary);

    assertThat(absences.neverSaw(SERVLET, Cause.of(NPE, null))).isFalse();
    assertThat(absences.neverSaw(SERVLET, cause(2))).isTrue();

    summary.causes().addUnread(SERVLET);
    assertThat(absences.neverSaw(SERVLET, cause(2))).isFalse();
  }

  @Test
  void aFloodOfDetailsStaysSmallAndSparesTheSevereStatement() {
    summary.sources().add(SERVLET, at(0), 1);
    summary.causes().add(SERVLET, cause(0), 1);
    for (int i = 1; i <= 40_000; i++) {
      Statement noise = Statement.code("noise", Level.INFO, "Line " + i, NPE);
      summary.sources().add(noise, at(i), 100);
      summary.causes().add(noise, cause(i), 100);
      summary.variants().add(noise, mined("Text " + i), 100);
      summary.suppressions().add(noise, new Suppressed(2, 0, 10));
    }

    assertThat(SummaryCodec.encode(summary, true).length).isLessThan(1_000_000);
    assertThat(summary.sources().main(SERVLET)).contains(at(0));
    assertThat(summary.causes().of(SERVLET)).containsExactly(new CauseCount(cause(0), 1));
    assertThat(summary.suppressions().total()).isEqualTo(new Suppressed(80_000, 0, 400_000));
  }

  @Test
  void variantsAreFoldedWhenRead() {
    for (int i = 0; i < 30; i++) {
      summary.variants().add(SQL, mined("Login refused for " + Words.of(i) + " today"), 1);
    }
    summary.variants().add(SQL, mined("commit"), 10);

    assertThat(summary.variants().of(SQL))
        .containsExactly(
            new Share<>("Login refused for <*> today", 0.75), new Share<>("commit", 0.25));
  }

  @Test
  void liveVariantsAndLimitsReachALiveReaderButNoFile() throws IOException {
    summary.variants().add(SQL, mined("commit"), 1);
    summary.suppressions().markLimited(SQL.id());
    Summary read = SummaryCodec.decode(SummaryCodec.encode(summary, true));
    assertThat(read.variants().of(SQL)).hasSize(1);
    assertThat(read.suppressions().isLimited(SQL)).isTrue();
    assertThat(stored(read.copy()).variants().of(SQL)).isEmpty();
    assertThat(stored(read.copy()).suppressions().isLimited(SQL)).isFalse();

    summary.applyPolicy(BuiltTextPolicy.LOCAL);
    assertThat(stored(stored(summary).copy()).variants().of(SQL)).hasSize(1);

    summary.add(read);
    assertThat(stored(summary).variants().of(SQL)).isEmpty();

    summary.applyPolicy(BuiltTextPolicy.WITHHOLD);
    assertThat(summary.variants().of(SQL)).isEmpty();
  }

  @Test
  void detailsFollowAMinedRowThatIsFolded() {
    for (int i = 0; i < 30; i++) {
      Statement row = mined("Login refused for " + Words.of(i) + " today");
      Snapshots.add(summary, row, 1);
      summary.sources().add(row, at(1), 1);
      summary.causes().add(row, cause(1), 1);
    }

    summary.fold(List.of());

    assertThat(summary.rows()).hasSize(1);
    Statement folded = summary.rows().get(0).statement();
    assertThat(summary.sources().of(folded)).containsExactly(new Share<>(at(1), 1));
    assertThat(summary.causes().of(folded)).containsExactly(new CauseCount(cause(1), 30));
  }

  private static Summary stored(Summary summary) throws IOException {
    return SummaryCodec.decode(SummaryCodec.encode(summary, false));
  }

  private static Statement mined(String template) {
    return Statement.of(
        "sql", Level.DEBUG, template, null, Origin.MASKED, template.split(" ", -1).length);
  }

  private static Cause cause(int number) {
    return Cause.of(NPE, at(number));
  }

  private static CodeLocation at(int number) {
    return new CodeLocation("com.shop.Ship", "label" + number, "Ship.java", 17);
  }
}
