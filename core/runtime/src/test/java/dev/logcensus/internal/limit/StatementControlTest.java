package dev.logcensus.internal.limit;

import static dev.logcensus.internal.statement.Level.WARN;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.logcensus.internal.engine.StatementControl;
import dev.logcensus.internal.engine.TestCensus;
import dev.logcensus.internal.engine.TestCensus.Event;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StatementControlTest {
  private static final String POOL = "shop.Pool";
  private static final String TIMEOUT = "Timed out after {} ms";

  @TempDir Path folder;

  private final TestCensus census = new TestCensus();
  private final StatementControl control = census.engine.control();

  @Test
  void badArgumentsAndWithheldTextAreRefused() {
    census.log(POOL, WARN, TIMEOUT);
    String id = census.rows().get(0).statement().hexId();
    assertThatThrownBy(() -> control.limit("0123456789abcdef", "1/s", ""))
        .hasMessageContaining("no listed statement");
    assertThatThrownBy(() -> control.limit(id, "1/s", "8d"))
        .hasMessageContaining("between 1s and 7d");
    assertThatThrownBy(() -> control.tail(id, 101, 1)).hasMessageContaining("between 1 and 100");
    census.engine.setEnabled(false);
    assertThatThrownBy(() -> control.limit(id, "1/s", "")).hasMessageContaining("Enabled is false");
    census.engine.setEnabled(true);
    census.rules(folder, "types: [{name: pool, logger: shop, ignore: true}]");
    assertThatThrownBy(() -> control.limit(id, "1/s", "")).hasMessageContaining("rules ignore");
    census.rules(folder, "builtText: withhold");
    assertThatThrownBy(() -> control.tail(id, 1, 1)).hasMessageContaining("withhold");
    assertThat(control.limits()).isEqualTo("No limit is set.");
  }

  @Test
  void aTailTakesOneAppendersTextCutsItAndStops() {
    census.log(POOL, WARN, TIMEOUT);
    String id = census.rows().get(0).statement().hexId();
    Tails tails = census.engine.capture().tails();
    CompletableFuture<List<String>> tail =
        CompletableFuture.supplyAsync(() -> control.tail(id, 2, 60));
    while (!tails.isActive() && !tail.isDone()) {
      Thread.onSpinWait();
    }
    Event event = new Event(TIMEOUT, null, Map.of());
    for (String text : List.of("first", "x".repeat(1 << 20), "third")) {
      Event other = new Event("Pool {} is closing", null, Map.of());
      census
          .engine
          .capture()
          .tail(POOL, WARN, other, TestCensus.DETAILS, "file", () -> "neighbour");
      for (String appender : List.of("file", "console")) {
        census.engine.capture().tail(POOL, WARN, event, TestCensus.DETAILS, appender, () -> text);
      }
    }
    assertThat(tail.join())
        .containsExactly("first", "x".repeat(Tails.MOST_CHARS) + "… (cut short)\n");
    assertThat(tails.isActive()).isFalse();
  }
}
