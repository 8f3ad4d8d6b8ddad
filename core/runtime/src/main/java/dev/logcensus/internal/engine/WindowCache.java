package dev.logcensus.internal.engine;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/**
 * Keeps the latest reading of each window for half a second, so that a client that fetches many
 * attributes causes one reading. Thread-safe.
 */
public final class WindowCache {
  private static final long RECENT_MILLIS = 500;

  private record Reading(long steadyMillis, Snapshot snapshot) {
    long endPiece() {
      return snapshot.parts().get(0).endPiece();
    }
  }

  private final Map<Window, Reading> latest = new ConcurrentHashMap<>();
  private final Ticker ticker;
  private final Function<Window, Snapshot> source;

  public WindowCache(Ticker ticker, Function<Window, Snapshot> source) {
    this.ticker = ticker;
    this.source = source;
  }

  public Snapshot read(Window window) {
    Reading reading = new Reading(ticker.steadyMillis(), source.apply(window));
    // An older reading never replaces a newer one, because a counter must not appear to fall.
    latest.merge(
        window, reading, (held, fresh) -> held.endPiece() > fresh.endPiece() ? held : fresh);
    return reading.snapshot;
  }

  public Snapshot recent(Window window) {
    Reading last = latest.get(window);
    return last != null && isRecent(last) ? last.snapshot : read(window);
  }

  /** Drops the readings that are too old to reuse. */
  public void expire() {
    latest.values().removeIf(reading -> !isRecent(reading));
  }

  public void clear() {
    latest.clear();
  }

  private boolean isRecent(Reading reading) {
    return ticker.steadyMillis() - reading.steadyMillis < RECENT_MILLIS;
  }
}
