package dev.logcensus.internal.aggregate;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Window;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Moves events from the capture into the history. One thread at a time. */
public final class Summarizer {
  private final Capture capture;
  private final Ticker ticker;
  private final History history;
  private final EventAggregator intake;
  private boolean hasSeenEvents;

  /** Kept until the history has all of it. */
  private @Nullable Summary ended;

  public Summarizer(Capture capture, Ticker ticker, CensusListener news, Faults faults) {
    this.capture = capture;
    this.ticker = ticker;
    this.history = new History(ticker, news, faults);
    this.intake = new EventAggregator(history.requests(), faults);
  }

  /** Applies to events from now on: all that was logged before is counted by the old rules. */
  public void use(Rules rules) {
    catchUp();
    capture.use(rules);
    intake.use(rules);
    history.use(rules);
  }

  /** See {@link History#useBaseline}. */
  public void useBaseline(@Nullable Summary baseline) {
    handOver();
    history.useBaseline(baseline);
  }

  /** As of the last tick. */
  public boolean hasSeenEvents() {
    return hasSeenEvents;
  }

  /** Empties the queue. */
  public void drain() {
    intake.setTime(ticker.steadyMillis());
    capture.drain(intake);
  }

  /** About once a second. */
  public void tick() {
    catchUp();
    capture.tidy(intake);
    intake.endTick();
    history.expire();
  }

  /** A window with every event logged before this call; see {@link History#read}. */
  public Supplier<Snapshot> read(Window window, Source source) {
    catchUp();
    return history.read(window, source, intake.learned());
  }

  /** Every event since the last such call; see {@link History#takeInterval}. */
  public Supplier<Snapshot> takeInterval(Source source) {
    catchUp();
    return history.takeInterval(source, intake.learned());
  }

  private void catchUp() {
    handOver();
    drain();
    capture.harvest(intake);
    ended = intake.cut();
    handOver();
  }

  private void handOver() {
    if (ended != null) {
      hasSeenEvents = true;
      history.add(ended, intake.learned());
      ended = null;
    }
  }
}
