package dev.logcensus.internal.appender;

import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Predicate;

/**
 * Makes a logging configuration count each event once, although a logger that is not additive hides
 * its events from the root, and an appender that is attached twice along a chain gets them twice.
 */
public final class LoggerCoverage<L, E> {
  /* The user's appenders stay where they are. A logger that is not additive gets a stand-in, which
   * counts what the appenders above it would have accepted. If any event could reach two census
   * appenders, they all stand back, and every logger that has one gets a stand-in, which counts what
   * its own appenders accept and none nearer the root does. Nothing is remembered about an event, so
   * this holds across asynchronous hand-overs, and costs a plain configuration nothing. */

  /** A full look rests this many times as long as it works, so it takes 0.025% of a core. */
  private static final int REST_TO_WORK = 4000;

  /** Looking for the usual changes costs far less, and takes one poll for so many loggers. */
  private static final int LOGGERS_IN_A_POLL = 10_000;

  private static final Limiter LIMITER = Census.get().engine().limiter();

  private record Setting<E>(boolean additive, List<Predicate<E>> attachments, List<?> appenders) {}

  private record Duty<E>(List<Predicate<E>> own, List<Predicate<E>> nearerRoot) {
    boolean counts(E event) {
      return accepts(own, event) && !accepts(nearerRoot, event);
    }

    private static <E> boolean accepts(List<Predicate<E>> attachments, E event) {
      for (int i = 0; i < attachments.size(); i++) {
        if (attachments.get(i).test(event)) {
          return true;
        }
      }
      return false;
    }
  }

  private final class StandIn implements Consumer<E> {
    volatile Duty<E> duty = none;

    @Override
    public void accept(E event) {
      try {
        if (duty.counts(event)) {
          meter.count(event);
        }
      } catch (Throwable fromFilter) {
        Census.get().capture().failed(fromFilter);
      }
    }
  }

  private final Setting<E> plain = new Setting<>(true, List.of(), List.of());
  private final Duty<E> none = new Duty<>(List.of(), List.of());
  private final Map<L, StandIn> standIns = new HashMap<>();
  private final Runnable onLimitsChange = this::update;
  private final LoggerTree<L, E> tree;
  private final OutputMeter<E> meter;
  private volatile Map<L, Setting<E>> settings = Map.of();

  /** Not volatile, since every log call reads it, and is fenced enough to see it. */
  private boolean appendersStandBack;

  private long nextLookNanos = System.nanoTime();
  private int pollsToSkip;
  private long lastOutline;

  public LoggerCoverage(LoggerTree<L, E> tree, OutputMeter<E> meter) {
    this.tree = tree;
    this.meter = meter;
  }

  /** Whether the user's appenders must leave all counting to the stand-ins. */
  public boolean appendersStandBack() {
    return appendersStandBack;
  }

  public OutputMeter<E> meter() {
    return meter;
  }

  /**
   * A census appender has stopped. After the last, nothing of ours is left in the way of a call.
   */
  public synchronized void close() {
    meter.close();
    if (!meter.isOpen()) {
      LIMITER.removeObserver(onLimitsChange);
      LIMITER.setGap(this, tree.intercept(false, false));
    }
  }

  /** Whether any logger has a census appender. */
  public boolean isAttached() {
    return settings.values().stream().anyMatch(setting -> !setting.attachments.isEmpty());
  }

  /** Catches up if any of these loggers has changed. */
  public void check(List<L> loggers) {
    if (loggers.stream()
        .anyMatch(logger -> !settingOf(logger).equals(settings.getOrDefault(logger, plain)))) {
      update();
    }
  }

  /**
   * Picks up changes that were made in code, which neither framework announces. Only one thread may
   * call it.
   */
  public void poll() {
    boolean hasChanged = hasOutlineChanged() || meter.hasLostAWrapper();
    long start = System.nanoTime();
    if (hasChanged || start - nextLookNanos >= 0) {
      update();
      // The rest is capped, so that one JVM pause during a poll does not put off the next for
      // hours.
      long rest = Math.min((System.nanoTime() - start) * REST_TO_WORK, 30_000_000_000L);
      nextLookNanos = start + rest;
    }
  }

  /** Catches up with the whole configuration, and has the meter do so. */
  public synchronized void update() {
    Map<L, Setting<E>> latest = readSettings();
    if (!latest.equals(settings)) {
      assignDuties(latest);
      if (!meter.hasCounted()) {
        latest.keySet().forEach(this::moveOursToEnd);
      }
      latest = readSettings();
    }
    // Also when no logger has changed, since an appender may have been given another encoder.
    meter.update(countsLast(latest));
    if (meter.isOpen()) {
      LIMITER.addObserver(onLimitsChange);
      boolean watches = latest.keySet().stream().anyMatch(tree::countsOnAnotherThread);
      LIMITER.setGap(this, tree.intercept(LIMITER.isActive(), watches));
    }
    settings = latest;
  }

  /** Whether a logger's additivity or its number of appenders has changed since the last call. */
  private boolean hasOutlineChanged() {
    if (pollsToSkip-- > 0) {
      return false;
    }
    Collection<L> loggers = tree.loggers();
    pollsToSkip = loggers.size() / LOGGERS_IN_A_POLL;
    long before = lastOutline;
    lastOutline = 0;
    for (L logger : loggers) {
      long state = 2L * tree.appenders(logger).size() + (tree.isAdditive(logger) ? 0 : 1);
      lastOutline += state == 0 ? 0 : state * System.identityHashCode(logger);
    }
    return lastOutline != before;
  }

  private Map<L, Setting<E>> readSettings() {
    Map<L, Setting<E>> all = new HashMap<>();
    for (L logger : tree.loggers()) {
      Setting<E> setting = settingOf(logger);
      if (!setting.equals(plain)) {
        all.put(logger, setting);
      }
    }
    return all;
  }

  /**
   * Moves our appenders to the end, where they see events as the application's filters left them,
   * and know what was written.
   */
  private void moveOursToEnd(L logger) {
    List<?> appenders = tree.appenders(logger);
    if (!endsWithOurs(appenders)) {
      appenders.stream().filter(tree::isOurs).forEach(ours -> tree.moveToEnd(logger, ours));
    }
  }

  /** Whether each event is counted at the very end of its way through the appenders. */
  private boolean countsLast(Map<L, Setting<E>> all) {
    for (Map.Entry<L, Setting<E>> entry : all.entrySet()) {
      Setting<E> setting = entry.getValue();
      boolean endsChain = !setting.additive || tree.chain(entry.getKey()).size() == 1;
      if (endsChain ? !endsWithOurs(setting.appenders) : !setting.attachments.isEmpty()) {
        return false;
      }
    }
    return !appendersStandBack && tree.isOneThread();
  }

  private boolean endsWithOurs(List<?> appenders) {
    return !appenders.isEmpty() && tree.isOurs(appenders.get(appenders.size() - 1));
  }

  private void assignDuties(Map<L, Setting<E>> latest) {
    Map<L, Duty<E>> duties = new HashMap<>();
    latest.keySet().forEach(logger -> duties.put(logger, dutyOf(logger, latest)));
    boolean overlap =
        duties.values().stream().anyMatch(duty -> duty.own.size() + duty.nearerRoot.size() > 1);
    duties
        .entrySet()
        .removeIf(
            entry ->
                entry.getValue().own.isEmpty()
                    || !(overlap
                        || latest.getOrDefault(entry.getKey(), plain).attachments.isEmpty()));
    duties.keySet().forEach(this::ensureStandIn);
    standIns.forEach((logger, standIn) -> standIn.duty = duties.getOrDefault(logger, none));
    appendersStandBack = overlap;
  }

  private Duty<E> dutyOf(L logger, Map<L, Setting<E>> all) {
    Duty<E> duty = none;
    for (L link : tree.chain(logger)) {
      List<Predicate<E>> above = new ArrayList<>(duty.nearerRoot);
      above.addAll(duty.own);
      Setting<E> setting = all.getOrDefault(link, plain);
      duty =
          setting.additive
              ? new Duty<>(setting.attachments, above)
              : new Duty<>(setting.attachments.isEmpty() ? above : setting.attachments, List.of());
    }
    return duty;
  }

  private void ensureStandIn(L logger) {
    if (!standIns.containsKey(logger)) {
      StandIn standIn = new StandIn();
      standIns.put(logger, standIn);
      tree.attach(logger, standIn);
    }
  }

  private Setting<E> settingOf(L logger) {
    return new Setting<>(tree.isAdditive(logger), tree.attachments(logger), tree.appenders(logger));
  }
}
