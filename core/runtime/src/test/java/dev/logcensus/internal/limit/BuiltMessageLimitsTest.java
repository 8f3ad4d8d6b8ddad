package dev.logcensus.internal.limit;

import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.statement.Statement;
import java.util.List;
import java.util.Random;
import java.util.UUID;
import java.util.function.IntUnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Limits statements whose messages are built at run time, and reads this very code for them. */
class BuiltMessageLimitsTest extends LimitedCensus {
  private static final String POOL = "shop.Pool";

  private final Random random = new Random(7);

  @Test
  void aFloodIsHeldBackAndConstantsThatFitItsTemplateAreNot() {
    Statement statement = mute(this::timeOut);
    assertThat(statement.template()).isEqualTo("No connection after <*> ms");
    assertThat(times(2000, this::timeOut)).isZero();
    census.pass(1000);
    assertThat(times(100, this::timeOut)).isZero();
    assertThat(all().suppressions().of(statement).events()).isEqualTo(2100);

    // The list hides these from the reading of this class, as if another class used the logger.
    for (String constant : List.of("No connection after {} ms", "No connection after many ms")) {
      assertThat(log(POOL, WARN, constant, 100)).isEqualTo(100);
    }
    assertThat(times(100, this::timeOut)).isZero();
  }

  @Test
  void aRareMessageOfAnotherClassIsWrittenThoughItBeginsWithTheFloodsWords() {
    IntUnaryOperator flood = i -> warn("Request failed: " + List.of("timeout ", "").get(i % 2) + i);
    Statement statement = mute(flood);
    for (int second = 0; second < 10; second++) {
      assertThat(times(2000, flood)).isZero();
      assertThat(PoolMonitor.report(this, new Error("Request failed: disk is full"))).isOne();
      census.pass(1000);
    }

    assertThat(all().suppressions().of(statement).events()).isEqualTo(20_000);
    assertThat(census.rows())
        .extracting(row -> row.counted().events() + " " + row.statement().template())
        .containsExactly("20003 Request failed: <*>", "10 <*>");
  }

  @Test
  void aLoggerBeyondThousandsOfGeneratedNamesIsLimitedToo() {
    IntUnaryOperator job = i -> log("job." + i, WARN, "Job is late by " + i + " ms", 1);
    times(9000, job);
    control.limit(census.rows().get(0).statement().hexId(), "0", "");

    assertThat(times(5000, i -> job.applyAsInt(20_000))).isZero();
  }

  @ParameterizedTest
  @CsvSource({"template, Connection <*> <*>", "text, <*>"})
  void aRareStatementOfAnotherClassIsWrittenThoughItFitsTheFlood(String kind, String template) {
    IntUnaryOperator flood = kind.equals("text") ? this::passOn : this::lose;
    assertThat(mute(flood).template()).isEqualTo(template);

    for (int second = 0; second < 5; second++) {
      assertThat(times(2000, flood)).isZero();
      assertThat(PoolMonitor.exhausted(this, second)).isOne();
      census.pass(1000);
    }

    assertThat(census.rows())
        .extracting(row -> row.statement().template())
        .containsExactly(template, "Connection pool <*> is exhausted");
    assertThat(all().suppressions().total().events()).isEqualTo(10_000);
  }

  @Test
  void aRareStatementOfAnotherClassIsSparedThoughItsTemplateBeginsLikeTheFloods() {
    IntUnaryOperator flood =
        i -> warn("Payment failed: " + "no".repeat(5 + i % 9) + "w".repeat(i % 2) + i);
    mute(flood);
    for (int second = 0; second < 5; second++) {
      assertThat(times(2000, flood)).isZero();
      if (second > 1) {
        assertThat(times(3, account -> PoolMonitor.corrupt(this, account))).isEqualTo(3);
      }
      census.pass(1000);
    }
  }

  @Test
  void aFloodThatIsCountedUnderANeighboursTemplateIsHeldByThatRowsLimit() {
    times(3, this::timeOut);
    IntUnaryOperator relay = i -> warn(new Error("No connection after " + i + " ms").getMessage());
    for (int second = 0; second < 3; second++) {
      times(1000, relay);
      census.pass(1000);
    }
    control.limit(census.rows().get(0).statement().hexId(), "0", "");
    assertThat(times(1000, relay)).isZero();
  }

  @Test
  void aRareWarningThatFitsAShortTemplateHasAllItsEventsInItsOwnRow() {
    for (int second = 0; second < 3; second++) {
      times(5000, this::lose);
      census.pass(1000);
    }
    times(3, pool -> PoolMonitor.exhausted(this, pool));

    assertThat(census.rows())
        .extracting(row -> row.counted().events() + " " + row.statement().template())
        .containsExactly("15000 Connection <*> <*>", "3 Connection pool <*> is exhausted");
  }

  @Test
  void aTextRowIsMutedWhateverItsMessagesBeginWith() {
    IntUnaryOperator ids = i -> warn(new UUID(random.nextLong(), i).toString());
    assertThat(mute(ids).origin()).isEqualTo(Statement.Origin.TEXT);
    for (int second = 0; second < 5; second++) {
      assertThat(times(90, ids)).isZero();
      census.pass(1000);
    }
    assertThat(times(5000, ids)).isZero();
  }

  @Test
  void aConstantOfAnotherClassIsWrittenThoughTheFloodBeginsWithAnyWords() {
    IntUnaryOperator flood = i -> warn(TestCensus.word(i));
    for (int second = 0; second < 3; second++) {
      times(1000, flood);
      census.pass(1000);
    }
    assertThat(mute(flood).template()).isEqualTo("<*>");
    for (int second = 0; second < 3; second++) {
      assertThat(times(1000, flood)).isZero();
      assertThat(times(5, i -> PoolMonitor.stop(this))).isEqualTo(5);
      census.pass(1000);
    }

    assertThat(census.rows())
        .extracting(row -> row.counted().events() + " " + row.statement().template())
        .containsExactly("6003 <*>", "15 Database is corrupt, shutting down");
  }

  /** Logs a few events, and mutes their statement. */
  private Statement mute(IntUnaryOperator call) {
    times(3, call);
    Statement statement = census.rows().get(0).statement();
    control.limit(statement.hexId(), "0", "");
    return statement;
  }

  /** Returns how many of the events were written. */
  private static int times(int calls, IntUnaryOperator call) {
    return IntStream.range(1000, 1000 + calls).map(call).sum();
  }

  private int timeOut(int millis) {
    return warn("No connection after " + millis + " ms");
  }

  private int lose(int number) {
    return warn("Connection " + TestCensus.word(random.nextInt(5)) + " " + number);
  }

  private int passOn(int number) {
    return warn(new IllegalStateException("Connection reset by peer " + number).getMessage());
  }

  int warn(String message) {
    return log(POOL, WARN, message, 1);
  }
}
