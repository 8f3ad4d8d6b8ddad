package dev.logcensus.internal.engine;

import dev.logcensus.internal.aggregate.Summarizer;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.jmx.Backend;
import dev.logcensus.internal.jmx.Notifier;
import dev.logcensus.internal.jmx.WindowCache;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.RulesSource;
import dev.logcensus.internal.rules.RulesWatcher;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.summary.Window;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Supplier;

/**
 * Capture, rules and summarizer, wired together, with no thread of its own. Whoever holds the lock
 * is the summarizer: mostly the census's thread, and a reader for as long as it takes to catch up
 * and copy. Logging threads never touch the lock.
 */
public final class Engine implements Backend {
  /** A change of the rules needs two polls that agree, and must apply within two seconds. */
  static final long POLL_MILLIS = 500;

  private static final long TICK_MILLIS = 1000;
  private static final long PATIENCE_SECONDS = 20;

  /** Fair, so that a flood, which has the thread take it again and again, starves no reader. */
  private final ReentrantLock lock = new ReentrantLock(true);

  private final Faults faults = new Faults();
  private final RulesWatcher watcher = new RulesWatcher();
  private final ProcessIdentity identity = new ProcessIdentity();
  private final Ticker ticker;
  private final Capture capture;
  private final Notifier notifier;
  private final Summarizer summarizer;
  private final Storage storage;
  private final WindowCache readings;
  private volatile Rules rules = Rules.DEFAULT;
  private long polledAt;
  private long tickedAt;

  /** {@code wake} is run on a logging thread when {@link #work} should be called soon. */
  public Engine(Ticker ticker, Runnable wake) {
    this.ticker = ticker;
    this.capture = Capture.create(wake, faults);
    this.notifier =
        new Notifier(
            ticker, () -> rules, body -> DaemonThreads.create("logcensus-notifier", body), faults);
    this.summarizer = new Summarizer(capture, ticker, notifier, faults);
    this.storage = new Storage(summarizer, this::locked, identity, ticker, faults);
    this.readings =
        new WindowCache(
            ticker, window -> locked(() -> summarizer.read(window, identity.source(rules))).get());
    this.polledAt = ticker.steadyMillis();
    this.tickedAt = polledAt;
  }

  public Capture capture() {
    return capture;
  }

  /** Loads the rules from {@code source} now, and follows it from then on. */
  public void watch(RulesSource source) {
    changeRules(() -> watcher.watch(source));
  }

  /** Does all that is due, and returns the milliseconds until more will be. From one thread. */
  public long work() {
    long now = ticker.steadyMillis();
    if (now - polledAt >= POLL_MILLIS) {
      polledAt = now;
      changeRules(watcher::poll);
    }
    if (now - tickedAt >= TICK_MILLIS) {
      tickedAt = now;
      readings.expire();
      run(summarizer::tick);
    } else {
      run(summarizer::drain);
    }
    storage.poll();
    return polledAt + POLL_MILLIS - ticker.steadyMillis();
  }

  Storage storage() {
    return storage;
  }

  boolean hasSeenEvents() {
    return locked(summarizer::hasSeenEvents);
  }

  @Override
  public Snapshot read(Window window) {
    return readings.read(window);
  }

  @Override
  public Snapshot recent(Window window) {
    return readings.recent(window);
  }

  @Override
  public Rules rules() {
    return rules;
  }

  @Override
  public String rulesSource() {
    return watcher.source();
  }

  @Override
  public String rulesError() {
    return watcher.error();
  }

  @Override
  public String snapshotError() {
    return storage.archivist.error();
  }

  @Override
  public String baselineError() {
    return storage.baseline.error();
  }

  @Override
  public void reload() {
    changeRules(watcher::reload);
    storage.baseline.reload();
  }

  @Override
  public boolean isEnabled() {
    return capture.isEnabled();
  }

  @Override
  public void setEnabled(boolean enabled) {
    capture.setEnabled(enabled);
  }

  @Override
  public Faults faults() {
    return faults;
  }

  @Override
  public Notifier notifier() {
    return notifier;
  }

  @SuppressWarnings("ReferenceEquality") // a new instance is how changed rules are told
  private void changeRules(Runnable reading) {
    // Not under the lock: a slow disk must not hold up the readers.
    synchronized (watcher) {
      reading.run();
      notifier.rulesRead(watcher.error());
      Rules latest = watcher.rules();
      if (latest != rules) {
        run(() -> storage.use(latest));
        rules = latest;
        readings.clear();
      }
    }
  }

  private void run(Runnable step) {
    locked(
        () -> {
          step.run();
          return true;
        });
  }

  private <T> T locked(Supplier<T> step) {
    int holds = lock.getHoldCount();
    boolean interrupted = Thread.interrupted();
    try {
      if (!lock.tryLock(PATIENCE_SECONDS, TimeUnit.SECONDS)) {
        throw new IllegalStateException("the summarizer is stalled; events are still counted");
      }
      return step.get();
    } catch (InterruptedException e) {
      interrupted = true;
      throw new IllegalStateException("interrupted while waiting for the summarizer", e);
    } finally {
      // With little stack left, a lock is taken and then throws StackOverflowError.
      if (lock.getHoldCount() > holds) {
        lock.unlock();
      }
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }
}
