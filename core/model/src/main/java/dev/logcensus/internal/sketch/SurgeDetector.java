package dev.logcensus.internal.sketch;

/**
 * Detects when one statement's rate surges above its own baseline, in 80 bytes. Not thread-safe.
 *
 * <p>A surge is at least 50 events at over three times the baseline, which a steady Poisson source
 * would give with a chance under exp(-25), about 1 in 10^11. It ends some 10 to 15 seconds after
 * the rate falls back, or after 30 minutes, when the new rate becomes the baseline. Nothing is
 * flagged until the statement has been watched, or known to be silent, for 20 seconds.
 */
public final class SurgeDetector {
  /* Rate and baseline are exponentially decaying counts, each divided by the time it has covered.
   * A tick above RATIO times the baseline opens a run, whose events are kept out of the baseline.
   * As in Page's CUSUM, the run is given up once its mean is no longer that high, so the start of
   * a run that becomes a surge is the onset. A second CUSUM, the shortfall, finds the end; unlike
   * a decaying rate it takes no longer after a huge flood than after a small one. */

  private static final double RATE_SECONDS = 4;
  private static final double BASELINE_SECONDS = 600;
  private static final double WARM_UP_SECONDS = 20;
  private static final double LONGEST_SURGE_SECONDS = 1800;
  private static final double TICK_SECONDS = 1;

  /** Until this long after a call, silence may only mean that the next tick is still to come. */
  private static final double LONGEST_TICK_SECONDS = 2;

  private static final double RATIO = 3;
  private static final double END_RATIO = 2;
  private static final double MIN_EVENTS = 50;
  private static final double MIN_SURPRISE = 25;

  /** Rarer statements are compared with this rate, or each of their events would be a spike. */
  private static final double MIN_BASELINE = 0.2;

  private long lastMillis;
  private double recentEvents;
  private double recentSeconds;
  private double baselineEvents;
  private double baselineSeconds;

  /** Zero when no run is open. */
  private double runEvents;

  private double runSeconds;
  private double shortfall;
  private boolean surging;

  /**
   * Starts to watch a statement that is known to have been silent for the last {@code quietMillis}.
   */
  public SurgeDetector(long nowMillis, long quietMillis) {
    lastMillis = nowMillis;
    pass(0, Math.max(0, quietMillis) / 1000.0);
  }

  private SurgeDetector(SurgeDetector other) {
    lastMillis = other.lastMillis;
    recentEvents = other.recentEvents;
    recentSeconds = other.recentSeconds;
    baselineEvents = other.baselineEvents;
    baselineSeconds = other.baselineSeconds;
    runEvents = other.runEvents;
    runSeconds = other.runSeconds;
    shortfall = other.shortfall;
    surging = other.surging;
  }

  /** Takes the events of a tick of about a second. Ticks without events need no call. */
  public void observe(long events, long nowMillis) {
    double gap = secondsUntil(nowMillis);
    if (surging && !isUsualFor(gap, events) && !isSurging(nowMillis)) {
      // The surge ended during the gap, so these events are compared with the baseline.
      abandonRun();
    }
    lastMillis = Math.max(lastMillis, nowMillis);
    if (gap <= LONGEST_TICK_SECONDS || isUsualFor(gap, events)) {
      pass((double) events, gap);
    } else {
      pass(0, gap - TICK_SECONDS);
      pass((double) events, TICK_SECONDS);
    }
  }

  /** Events a second, over the last few seconds. */
  public double rate(long nowMillis) {
    return asOf(nowMillis).recentRate();
  }

  /** Events a second, over about ten minutes. It stands still during a surge. */
  public double baseline(long nowMillis) {
    return asOf(nowMillis).baselineRate();
  }

  /** Returns the rate as a multiple of the baseline, or of 0.2 a second if that is more. */
  public double factor(long nowMillis) {
    SurgeDetector now = asOf(nowMillis);
    return now.recentRate() / now.reference();
  }

  public boolean isSurging(long nowMillis) {
    return surging && asOf(nowMillis).surging;
  }

  /** Returns when the surge began, on the caller's clock; {@code nowMillis} if there is none. */
  public long onsetMillis(long nowMillis) {
    return isSurging(nowMillis) ? lastMillis - Math.round(1000 * runSeconds) : nowMillis;
  }

  /**
   * Whether the events match the usual rate over the whole gap. If so, the caller was delayed;
   * otherwise a long gap means that the statement was silent.
   */
  private boolean isUsualFor(double gap, long events) {
    double usual = gap * (surging ? perSecond(runEvents, runSeconds) : baselineRate());
    return events >= usual / RATIO && events <= usual * RATIO;
  }

  private SurgeDetector asOf(long nowMillis) {
    double silence = secondsUntil(nowMillis) - LONGEST_TICK_SECONDS;
    if (silence <= 0) {
      return this;
    }
    var later = new SurgeDetector(this);
    later.pass(0, silence);
    return later;
  }

  private void pass(double events, double seconds) {
    recentEvents = decay(recentEvents, events, seconds, RATE_SECONDS);
    recentSeconds = decay(recentSeconds, seconds, seconds, RATE_SECONDS);
    double reference = reference();
    shortfall = Math.max(0, shortfall + END_RATIO * reference * seconds - events);
    // Back at the baseline this takes ten seconds; four events more allow for chance at low rates.
    boolean fellBack = shortfall > 10 * reference + 4;
    boolean high = runEvents + events > RATIO * reference * (runSeconds + seconds);
    if (baselineSeconds < WARM_UP_SECONDS || fellBack || !(high || surging)) {
      abandonRun();
      learn(events, seconds);
      return;
    }
    runEvents += events;
    runSeconds += seconds;
    surging = surging || (runEvents >= MIN_EVENTS && surprise() > MIN_SURPRISE);
    // A run that is not yet a surge but has lasted longer than the baseline is the better evidence
    // of what is usual.
    if (runSeconds > (surging ? LONGEST_SURGE_SECONDS : baselineSeconds)) {
      closeRun(runEvents);
    }
  }

  /**
   * The baseline learns so little from a surge that a relapse is flagged too, yet enough that a
   * burst which returns every minute becomes usual.
   */
  private void abandonRun() {
    double most = RATIO * reference() * Math.max(runSeconds, baselineSeconds / 10);
    closeRun(surging ? Math.min(runEvents, most) : runEvents);
  }

  /**
   * Returns the log-likelihood ratio of two Poisson rates, for run and baseline, against one for
   * both. By Chernoff's bound a steady source splits its events so unevenly with a chance under
   * exp(-that).
   */
  private double surprise() {
    double seconds = Math.max(runSeconds, TICK_SECONDS);
    double pooled = (runEvents + baselineEvents) / (seconds + baselineSeconds);
    return logRatio(runEvents, pooled * seconds)
        + logRatio(baselineEvents, pooled * baselineSeconds);
  }

  private void closeRun(double eventsToLearn) {
    learn(eventsToLearn, runSeconds);
    runEvents = 0;
    runSeconds = 0;
    shortfall = 0;
    surging = false;
  }

  private void learn(double events, double seconds) {
    baselineEvents = decay(baselineEvents, events, seconds, BASELINE_SECONDS);
    baselineSeconds = decay(baselineSeconds, seconds, seconds, BASELINE_SECONDS);
  }

  private double recentRate() {
    return perSecond(recentEvents, recentSeconds);
  }

  private double baselineRate() {
    return perSecond(baselineEvents, baselineSeconds);
  }

  private double reference() {
    return Math.max(baselineRate(), MIN_BASELINE);
  }

  private double secondsUntil(long nowMillis) {
    return Math.max(0, nowMillis - lastMillis) / 1000.0;
  }

  private static double perSecond(double events, double seconds) {
    return events / Math.max(seconds, TICK_SECONDS / 2);
  }

  /** Ages {@code sum} by {@code seconds}, and adds an {@code amount} spread evenly over them. */
  private static double decay(double sum, double amount, double seconds, double lifetime) {
    if (seconds == 0) {
      return sum + amount;
    }
    double lost = -Math.expm1(-seconds / lifetime);
    return sum * (1 - lost) + amount * lost * lifetime / seconds;
  }

  private static double logRatio(double events, double expected) {
    return events < 1e-9 ? 0 : events * Math.log(events / expected);
  }
}
