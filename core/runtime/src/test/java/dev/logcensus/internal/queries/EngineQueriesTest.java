package dev.logcensus.internal.queries;

import static dev.logcensus.internal.statement.Level.INFO;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.summary.Window;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BiConsumer;
import org.junit.jupiter.api.Test;

class EngineQueriesTest {
  private final TestCensus census = new TestCensus();
  private final CensusQueries queries = new EngineQueries(census.engine, () -> true);
  private final BlockingQueue<String> heard = new LinkedBlockingQueue<>();

  @SuppressWarnings("UnnecessaryLambda") // a listener is told from another by its identity
  private final BiConsumer<String, String> listener = (kind, json) -> heard.add(kind + " " + json);

  @Test
  void aListenerHearsOfAStatementAndThenOfItsSurgeWhateverAnotherThrows()
      throws InterruptedException {
    BiConsumer<String, String> throwing =
        (kind, json) -> {
          throw new AssertionError("listener");
        };
    queries.addListener(throwing);
    queries.addListener(listener);
    queries.addListener(listener);
    for (int second = 0; second < 60; second++) {
      census.log("web", INFO, "Served", second < 50 ? 20 : 200);
      census.pass(1000);
    }
    assertThat(heard.poll(30, SECONDS)).startsWith("new ").contains("Served");
    assertThat(heard.poll(30, SECONDS))
        .startsWith("surge ")
        .contains("Served", "2027-03-01T09:00:50Z");
    assertThat(census.engine.faults().count()).isZero();
    queries.removeListener(throwing);
  }

  @Test
  void whatAStuckListenerMissesIsCounted() {
    Semaphore gate = new Semaphore(0);
    AtomicLong delivered = new AtomicLong();
    AtomicLong missed = new AtomicLong();
    BiConsumer<String, String> stuck =
        (kind, json) -> {
          gate.acquireUninterruptibly();
          gate.release();
          if (kind.equals(CensusQueries.MISSED)) {
            missed.addAndGet(Long.parseLong(json));
          } else {
            delivered.incrementAndGet();
          }
        };
    census.log("web", INFO, "Served");
    census.pass(1000);
    var first = census.engine.read(Window.ALL).summary().firsts().list().get(0);
    StatementFeed feed = new StatementFeed(census.engine::rules, census.engine.faults());
    feed.add(stuck);
    for (int i = 0; i < 5000; i++) {
      feed.newStatement(first, null);
    }
    gate.release();
    await().until(() -> delivered.get() + missed.get() == 5000);
    assertThat(delivered.get()).isBetween(4096L, 4097L);
    feed.remove(stuck);
  }
}
