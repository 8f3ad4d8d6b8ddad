package dev.logcensus.internal.report;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static dev.logcensus.internal.statement.Level.WARN;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.logcensus.internal.rules.InvalidRulesException;
import dev.logcensus.internal.rules.RulesParser;
import dev.logcensus.internal.snapshot.Snapshots;
import dev.logcensus.internal.statement.Cause;
import dev.logcensus.internal.statement.CodeLocation;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Figures;
import dev.logcensus.internal.summary.Output;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Suppressed;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;

class BillAdviceTest {
  private static final String THROWN = "java.io.IOException";
  private static final Cause REFUSED =
      Cause.of(THROWN, new CodeLocation("com.shop.Bank", "pay", "Bank.java", 7));
  private static final Statement FAILED = Statement.literal("shop.Pay", ERROR, "Failed", THROWN);
  private static final Statement RETHROWN = Statement.literal("tomcat", ERROR, "Threw", THROWN);
  private static final Statement SERVED = Statement.literal("shop.Web", INFO, "Served", null);

  private final Summary summary = new Summary(0.001);

  @Test
  void tracesComeFirstThenASampleAndNothingDropsAWarningOrAnAuditLine()
      throws InvalidRulesException {
    add(SERVED, 100_000, 200, 0);
    add(FAILED, 1000, 5200, 5000);
    add(RETHROWN, 1000, 3200, 3000);
    add(Statement.literal("shop.Pool", WARN, "Slow", null), 10_000, 200, 0);
    add(Statement.literal("shop.AuditLog", INFO, "Paid", null), 10_000, 200, 0);
    BillAdvice advice = advice();

    assertThat(advice.commands("42"))
        .containsExactly(
            "logcensus limit 42 %s %s --traces 1/m --for 30m".formatted(id(FAILED), id(RETHROWN)),
            "logcensus limit 42 %s --sample 5%% --for 30m".formatted(id(SERVED)));
    assertThat(
            RulesParser.parse(String.join("\n", advice.yaml()).getBytes(UTF_8), "", Path.of(""))
                .limits())
        .hasSize(3)
        .isEqualTo(advice.rules());
    assertThat(advice.rows().get(1).madeOf())
        .isEqualTo("1,000 ERROR events of 5.2 kB, 96.2% stack trace");
    assertThat(advice.rows()).filteredOn(row -> row.cuts().isEmpty()).hasSize(2);
    assertThat(advice.notes().get(0))
        .contains("is logged by 2 statements", id(FAILED), id(RETHROWN));
    // Each note takes about 80 bytes in place of its trace.
    assertThat(advice.reduction().leastBytes())
        .isCloseTo(95_000L * 200 + 999 * (4920 + 2920), withinPercentage(0.1));
    assertThat(advice.reduction().events()).isEqualTo(95_000);
  }

  @Test
  void aMinedRowGetsRulesThatNeedNoId() {
    add(
        Statement.of("c.s.web.Access", INFO, "GET <*>", null, Statement.Origin.MASKED, 1),
        1000,
        200,
        0);
    add(
        Statement.of("c.s.Pay", ERROR, "Lost <*>", THROWN, Statement.Origin.MASKED, 1),
        100,
        900,
        800);
    assertThat(advice().yaml())
        .containsExactly(
            "limits:", "  - { traces: 1/m }", "  - { logger: 'c*.s*.web.Access', sample: 5% }");
  }

  @Test
  void noLoggerIsSampledThatHasAnAuditLogBelowIt() {
    add(
        Statement.of("shop.web", INFO, "GET <*>", null, Statement.Origin.MASKED, 1),
        10_000,
        200,
        0);
    add(Statement.of("shop.web.audit", INFO, "Paid", null, Statement.Origin.MASKED, 2), 10, 200, 0);
    assertThat(advice().rules()).isEmpty();
    assertThat(advice().rows().get(0).whyNone()).contains("audit log too");
  }

  @Test
  void whatALimitHasCutIsNotAdvisedAgain() {
    add(SERVED, 100_000, 10, 0);
    summary.suppressions().add(SERVED, new Suppressed(95_000, 0, 19_000_000));
    add(FAILED, 1000, 300, 5);
    summary.suppressions().add(FAILED, new Suppressed(0, 999, 4_900_000));
    assertThat(advice().rows()).hasSize(2);
    assertThat(advice().rules()).isEmpty();
  }

  private void add(Statement statement, long events, long bytesOfOne, long traceBytesOfOne) {
    summary.add(statement, "other", new Figures(events, events * bytesOfOne, events));
    if (traceBytesOfOne > 0) {
      summary
          .outputs()
          .add(
              statement,
              new Output(events * traceBytesOfOne, 0, Map.of("FILE", events * bytesOfOne)));
      summary.causes().add(statement, REFUSED, events);
    }
  }

  private BillAdvice advice() {
    double total = (double) summary.totals().sum().bytes();
    return BillAdvice.of(
        Snapshots.of(1, 0, 1, summary), Scope.ALL, row -> row.counted().bytes() / total);
  }

  private static String id(Statement statement) {
    return LimitAdvice.shortId(statement);
  }
}
