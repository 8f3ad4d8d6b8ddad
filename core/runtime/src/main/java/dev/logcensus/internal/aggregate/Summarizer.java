package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Collects events from the {@link Capture}, summarizes them and adds them to the {@link History}.
 * It normally runs on the census's thread, and only one thread at a time may use it.
 */
public final class Summarizer {
  private final Capture capture;
  private final Ticker ticker;
  private final History history;
  private final EventAggregator aggregator;
  private boolean hasSeenEvents;

  /** Kept until the history has all of it. */
  private @Nullable Summary ended;

  public Summarizer(Capture capture, Ticker ticker, CensusListener listener, Faults faults) {
    this.capture = capture;
    this.ticker = ticker;
    this.history = new History(ticker, listener, faults);
    this.aggregator = new EventAggregator(capture, history.requests(), faults);
  }

  /** Applies to events from now on: all that was logged before is counted by the old rules. */
  public void use(Rules rules) {
    catchUp();
    capture.use(rules);
    aggregator.use(rules);
    history.use(rules);
  }

  /** See {@link History#useBaseline}. */
  public void useBaseline(Baseline baseline) {
    handOver();
    history.useBaseline(baseline);
  }

  /** Whether any event had arrived by the last tick. */
  public boolean hasSeenEvents() {
    return hasSeenEvents;
  }

  /** Empties the queue. */
  public void drain() {
    drain(false);
  }

  /** Does the periodic work. It is called about once a second. */
  public void tick() {
    catchUp();
    capture.tick(aggregator);
    aggregator.endTick();
    history.expire();
  }

  /** Returns a window with every event logged before this call; see {@link History#read}. */
  public Supplier<Snapshot> read(Window window, Source source) {
    catchUp();
    return history.read(window, source);
  }

  /** Returns every event since the last such call; see {@link History#takeInterval}. */
  public Supplier<Snapshot> takeInterval(Source source) {
    catchUp();
    return history.takeInterval(source);
  }

  private void catchUp() {
    handOver();
    drain(true);
    capture.statements().harvest(aggregator, capture.requests().loggersInDoubt());
    ended = aggregator.cut();
    handOver();
  }

  private void drain(boolean endsPiece) {
    // An event is queued after its request, so the requests are looked at after the events are
    // taken.
    Runnable prepare =
        () ->
            aggregator.prepare(
                ticker.steadyMillis(), capture.requests().loggersInDoubt(), endsPiece);
    capture.backlog().drain(aggregator, prepare);
  }

  private void handOver() {
    if (ended != null) {
      hasSeenEvents = true;
      history.add(ended);
      ended = null;
    }
  }
}
