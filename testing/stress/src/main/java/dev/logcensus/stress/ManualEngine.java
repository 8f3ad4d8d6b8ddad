package dev.logcensus.stress;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.engine.Engine;
import dev.logcensus.internal.statement.Level;
import java.util.Map;

/** Runs an engine for tests with no thread of its own, on clocks that move only when told to. */
public final class ManualEngine implements Ticker {
  private static final long WALL_AT_START = 1_800_000_000_000L;

  private volatile long steady;
  private volatile long wallAhead = WALL_AT_START;
  private final Engine engine = new Engine(this, () -> {});

  public Engine engine() {
    return engine;
  }

  /** Logs as a reader does. The text is a literal if it is interned. */
  public void log(String logger, Level level, String text, Map<String, String> context) {
    engine
        .capture()
        .count(
            logger,
            level,
            text,
            Writes.of(engine.capture().destinations().nowhere, text.length()),
            new TestEvent(text, context),
            TestEvent.DETAILS);
  }

  /** Moves both clocks, then does the work that is due. */
  public synchronized void pass(long millis) {
    steady += millis;
    engine.work();
  }

  /** Moves the wall clock alone. */
  public synchronized void jump(long millis) {
    wallAhead += millis;
  }

  @Override
  public long steadyMillis() {
    return steady;
  }

  @Override
  public long wallMillis() {
    return steady + wallAhead;
  }
}
