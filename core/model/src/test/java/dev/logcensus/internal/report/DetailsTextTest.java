package dev.logcensus.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.CauseCount;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import org.junit.jupiter.api.Test;

class DetailsTextTest {
  private static final Statement FLOOD =
      Statement.code("shop", Level.ERROR, "Pool <*> is empty", "java.io.IOException");
  private static final CodeLocation TAKE =
      new CodeLocation("com.shop.Pool", "take", "Pool.java", 42);

  @Test
  void theViewsOfTheMBeansNameTheSourceAndTheLimit() {
    Summary summary = new Summary(0.01);
    Snapshots.add(summary, FLOOD, 100);
    summary.sources().add(FLOOD, TAKE, 1);
    summary.suppressions().add(FLOOD, new Suppressed(90, 0, 9000));
    summary.suppressions().markLimited(FLOOD.id());
    Report report = Report.of("1m", Snapshots.of(1, 0, 1, summary), Query.top(Order.EVENTS, 5));

    assertThat(ReportText.lines(report).get(1))
        .contains(
            "at com.shop.Pool.take(Pool.java:42)",
            "limited now: 90 suppressed, about 9,000 bytes saved");
    assertThat(ReportText.table(report))
        .contains("suppressed  bytes saved")
        .containsPattern(
            " 90 +9,000 .* at com.shop.Pool.take\\(Pool.java:42\\)  \\(limited now\\)");
  }

  @Test
  void aHeadlineNamesTheCauseAndTheSourceAndStaysText() {
    Cause cause = Cause.of("a.Bad\033[2J", new CodeLocation("a.Ship", "label", "Ship.java", 17));

    Headline headline =
        Headline.newCause(FLOOD, "error", new CauseCount(cause, 1)).withSource(TAKE);

    assertThat(headline.message())
        .startsWith(
            "New cause: a.Bad\\u001b[2J at a.Ship.label(Ship.java:17), logged by " + FLOOD.hexId())
        .endsWith("  at com.shop.Pool.take(Pool.java:42)");
    assertThat(headline.json().get("source").getAsString()).isEqualTo(TAKE.toString());
  }
}
