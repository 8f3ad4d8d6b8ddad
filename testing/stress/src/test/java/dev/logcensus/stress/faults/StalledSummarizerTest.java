package dev.logcensus.stress.faults;

import static dev.logcensus.internal.statement.Level.ERROR;
import static dev.logcensus.internal.statement.Level.INFO;
import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.stress.TestEvent;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

class StalledSummarizerTest {
  private final Semaphore stalled = new Semaphore(0);
  private final CompletableFuture<Long> wallClock = new CompletableFuture<>();

  /** The summarizer asks for the wall clock with its lock held. */
  private final Engine engine =
      new Engine(
          new Ticker() {
            @Override
            public long steadyMillis() {
              return 0;
            }

            @Override
            public long wallMillis() {
              stalled.release();
              return wallClock.join();
            }
          },
          () -> {});

  @Test
  @Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
  void noCallerWaitsAndAllAddsUpAfterwards() throws InterruptedException {
    log(INFO, "Busy");
    CompletableFuture<?> reader = CompletableFuture.runAsync(() -> engine.read(Window.ALL));
    stalled.acquire();
    for (int i = 0; i < 150_000; i++) {
      log(INFO, "Busy");
      log(INFO, "Flood " + i);
    }
    log(ERROR, "Disk " + wallClock.hashCode() + " failed");
    wallClock.complete(1L);
    reader.join();

    Summary all = engine.read(Window.ALL).summary();
    assertThat(all.totals().sum().events()).isEqualTo(300_002);
    assertThat(all.shed().events()).isBetween(1L, 149_999L);
    assertThat(row(all, "Busy").counted().events()).isEqualTo(150_001);
    assertThat(row(all, "Flood <*>").upper().events()).isEqualTo(150_000);
    assertThat(row(all, "Disk <*> failed").upper().events()).isEqualTo(1);
  }

  private void log(Level level, String text) {
    engine
        .capture()
        .count("a", level, text, Writes.create(), new TestEvent(text, Map.of()), TestEvent.DETAILS);
  }

  private static Row row(Summary summary, String template) {
    return summary.rows().stream()
        .filter(row -> row.statement().template().equals(template))
        .findFirst()
        .orElseThrow();
  }
}
