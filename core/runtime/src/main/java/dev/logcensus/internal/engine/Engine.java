package dev.logcensus.internal.engine;

import dev.logcensus.internal.aggregate.CodeReader;
import dev.logcensus.internal.aggregate.SharedSummarizer;
import dev.logcensus.internal.aggregate.Summarizer;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.metrics.Metrics;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.rules.RulesWatcher;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.storage.ProcessIdentity;
import dev.logcensus.internal.storage.Storage;
import dev.logcensus.internal.summary.Window;
import dev.logcensus.internal.threads.SerialExecutor;
import java.util.Optional;

/**
 * Wires capture, rules, summarizer and storage together. It has no thread of its own: its owner
 * calls {@link #work} from one thread, and any thread may call the other methods.
 */
public final class Engine implements Metrics.MetricsSource {
  /** A change of the rules needs two polls that agree, and must apply within two seconds. */
  public static final long POLL_MILLIS = 500;

  private static final long TICK_MILLIS = 1000;

  private final Faults faults = new Faults();
  private final RulesWatcher watcher = new RulesWatcher();
  private final ProcessIdentity identity = new ProcessIdentity();
  private final EngineListeners listeners = new EngineListeners();
  private final Ticker ticker;
  private final Capture capture;
  private final Limiter limiter;
  private final CodeReader code;
  private final SharedSummarizer summarizer;
  private final StatementControl control;
  private final Storage storage;
  private final WindowCache windows;
  private volatile Rules rules = Rules.DEFAULT;
  private long polledAt;
  private long tickedAt;

  /** {@code wake} is run on a logging thread when {@link #work} should be called soon. */
  public Engine(Ticker ticker, Runnable wake) {
    this.ticker = ticker;
    SerialExecutor lines = new SerialExecutor("logcensus-limits", faults);
    this.limiter = new Limiter(ticker, job -> StatementControl.writeLine(lines, job));
    this.capture = new Capture(limiter, wake, faults);
    this.code = new CodeReader(capture, ticker, faults);
    this.summarizer =
        new SharedSummarizer(new Summarizer(capture, ticker, listeners, faults), code);
    this.control = new StatementControl(this, lines);
    this.storage = new Storage(summarizer, identity, ticker, faults);
    this.windows = new WindowCache(ticker, this::copyWindow);
    this.polledAt = ticker.steadyMillis();
    this.tickedAt = polledAt;
  }

  public Capture capture() {
    return capture;
  }

  public Limiter limiter() {
    return limiter;
  }

  public CodeReader code() {
    return code;
  }

  public StatementControl control() {
    return control;
  }

  public Storage storage() {
    return storage;
  }

  public Ticker ticker() {
    return ticker;
  }

  public void addListener(EngineListener listener) {
    listeners.add(listener);
  }

  /** Loads the rules from {@code source} now, and follows it from then on. */
  public void watch(RulesSource source) {
    // The first use initializes JDK classes, which is unsafe later, when the heap may be full.
    identity.source(rules);
    changeRules(() -> watcher.watch(source));
  }

  /** Reads the rules and the baseline again now. */
  public void reload() {
    changeRules(watcher::reload);
    storage.reloadBaseline();
  }

  /** Does all that is due, and returns the milliseconds until more will be. */
  public long work() {
    long now = ticker.steadyMillis();
    if (now - polledAt >= POLL_MILLIS) {
      polledAt = now;
      changeRules(watcher::poll);
    }
    if (now - tickedAt >= TICK_MILLIS) {
      tickedAt = now;
      windows.expire();
      summarizer.run(Summarizer::tick);
      limiter.tick();
    } else {
      // A limit cannot act on built text until its code is read.
      code.start(limiter.isActive());
      summarizer.runAtOnce(Summarizer::drain);
    }
    if (now >= limiter.nextExpiry()) {
      control.expire();
    }
    storage.poll();
    return Math.min(polledAt + POLL_MILLIS, limiter.nextExpiry()) - ticker.steadyMillis();
  }

  public boolean hasSeenEvents() {
    return summarizer.callAtOnce(Summarizer::hasSeenEvents);
  }

  @Override
  public Snapshot read(Window window) {
    return windows.read(window);
  }

  /** Like {@link #read}, but the result may be up to half a second old. */
  public Snapshot recent(Window window) {
    return windows.recent(window);
  }

  @Override
  public Rules rules() {
    return rules;
  }

  public String rulesSource() {
    return watcher.source();
  }

  @Override
  public String rulesError() {
    return watcher.error();
  }

  @Override
  public String snapshotError() {
    return storage.snapshotError();
  }

  @Override
  public String baselineError() {
    return storage.baselineError();
  }

  @Override
  public boolean isEnabled() {
    return capture.isEnabled();
  }

  public void setEnabled(boolean enabled) {
    capture.setEnabled(enabled);
  }

  @Override
  public Faults faults() {
    return faults;
  }

  /** The lock is held for the copy only. Making a snapshot of the copy takes longer. */
  private Snapshot copyWindow(Window window) {
    Source source = identity.source(rules);
    Snapshot copy = summarizer.call(locked -> locked.read(window, source)).get();
    limiter.listing().markLimited(copy.summary());
    Optional.ofNullable(capture.destinations().unstoppable())
        .ifPresent(destination -> copy.summary().outputs().markUnstoppable(destination.name));
    return copy;
  }

  void limitsChanged() {
    windows.clear();
    limiter.notifyObservers();
  }

  @SuppressWarnings("ReferenceEquality") // the watcher returns a new instance for changed rules
  private void changeRules(Runnable reading) {
    // The file is read outside the summarizer's lock, so that a slow disk holds up no reader.
    synchronized (watcher) {
      reading.run();
      listeners.rulesRead(rulesError());
      Rules latest = watcher.rules();
      if (latest != rules) {
        storage.use(latest);
        limiter.use(latest);
        rules = latest;
        windows.clear();
      }
    }
    limiter.notifyObservers();
  }
}
