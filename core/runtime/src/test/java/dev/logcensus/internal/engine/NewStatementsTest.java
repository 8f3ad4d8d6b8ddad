package dev.logcensus.internal.engine;

import static dev.logcensus.internal.engine.TestCensus.word;
import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Row;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** A new statement gets a row of its own from its first event, or else an error that covers it. */
class NewStatementsTest {
  private final TestCensus census = new TestCensus();

  @ParameterizedTest
  @EnumSource(names = {"INFO", "WARN", "ERROR"})
  void itMayStartLikeATextOfItsLogger(Level level) {
    for (int i = 0; i < 40; i++) {
      logText("shop", level, "Payment was refused by bank " + i);
      census.pass(1000);
    }

    Billing.fail(census, "shop", level, 100);

    assertThat(lines("shop")).containsExactly("Payment of order <*> was lost: 100", "<*>: 40");
  }

  @Test
  void anErrorIsFoundInAFloodOfTextsThatStartWithAnyWord() {
    for (int i = 0; i < 10_000; i++) {
      logText("shop", ERROR, word(i % 200) + " has no account");
      census.pass(i % 1000 == 999 ? 500 : 0);
    }

    Billing.fail(census, "shop", ERROR, 1000);

    assertThat(lines("shop")).containsExactly("<*>: 10000", "Payment of order <*> was lost: 1000");
  }

  @Test
  void aLoggerWhoseEveryTextIsNewLeavesWalksForTheOthers() {
    logText("shop", ERROR, "Payment was refused");
    for (int i = 0; i < 6000; i++) {
      logText("stderr", ERROR, word(i) + " has no account");
      drainNowAndThen(i);
    }

    Billing.fail(census, "shop", ERROR, 5);

    assertThat(lines("shop")).containsExactly("Payment of order <*> was lost: 5", "<*>: 1");
    assertThat(lines("stderr")).containsExactly("<*>: 6000");
  }

  @Test
  void aTextWithoutAnyWordIsNamedAfterAFloodOfItsLogger() {
    for (int i = 0; i < 200; i++) {
      census.log("shop", INFO, "Saving the order of customer " + word(i));
    }
    census.log("shop", INFO, "{}", 5);

    assertThat(lines("shop")).containsExactly("Saving the order of customer <*>: 200", "<*>: 5");
  }

  @Test
  void generatedLoggersUseUpNoWalks() {
    for (int i = 0; i < 12_000; i++) {
      census.log("session." + i, INFO, "Opened by user " + i);
      drainNowAndThen(i);
    }

    Billing.fail(census, "shop", INFO, 5);

    assertThat(lines("shop")).containsExactly("Payment of order <*> was lost: 5");
  }

  @Test
  void withNoWalksLeftAnErrorIsStillNamedAndOtherEventsAreWithinTheBounds() {
    for (int i = 0; i < 9500; i++) {
      census.log("noise", INFO, word(i).intern());
      drainNowAndThen(i);
    }

    Billing.fail(census, "shop", ERROR, 5);
    Billing.fail(census, "till", INFO, 50);
    census.pass(1000);
    Billing.fail(census, "till", INFO, 950);

    assertThat(lines("shop")).containsExactly("Payment of order <*> was lost: 5");
    assertThat(lines("till")).containsExactly("Payment of order <*> was lost: 950");
    assertThat(rows("till").get(0).upper().events()).isGreaterThanOrEqualTo(1000);
  }

  /** No time passes, so the budget is not refilled. */
  private void drainNowAndThen(int event) {
    if (event % 100 == 99) {
      census.engine.code().catchUp();
      census.engine.work();
    }
  }

  /** Logs a text whose making cannot be followed in the class file. */
  private void logText(String logger, Level level, String text) {
    census.log(logger, level, new String(text.getBytes(UTF_8), UTF_8));
  }

  private List<Row> rows(String logger) {
    return census.rows().stream().filter(row -> row.statement().logger().equals(logger)).toList();
  }

  private List<String> lines(String logger) {
    return rows(logger).stream()
        .map(row -> row.statement().template() + ": " + row.counted().events())
        .toList();
  }
}
