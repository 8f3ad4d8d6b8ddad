package dev.logcensus.internal.metrics;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.metrics.MonotonicCounters.StatementCounter;
import dev.logcensus.internal.metrics.SeriesSelector.Candidate;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.statement.Statement;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Window;
import java.util.List;
import java.util.Map;

/**
 * Computes the metric samples of one census for JMX and Micrometer, on demand only. Thread-safe.
 */
public final class Metrics {
  /** Where the figures come from. Any thread may call. */
  public interface MetricsSource {
    /** Returns a window that includes every event logged before the call. */
    Snapshot read(Window window);

    Rules rules();

    /** Returns why the rules file is not in force, or the empty string. */
    String rulesError();

    /** Returns why snapshots are not being written, or the empty string. */
    String snapshotError();

    /** Returns why the rules' baseline could not be read, or the empty string. */
    String baselineError();

    boolean isEnabled();

    Faults faults();

    /** Returns how many instances report to this census: more than one only in a fleet. */
    default int instances() {
      return 1;
    }
  }

  /** One scrape asks for the samples many times, and should cause one reading. */
  private static final long FRESH_MILLIS = 500;

  private final MetricsSource source;
  private final Ticker ticker;
  private final MonotonicCounters counters = new MonotonicCounters();
  private final SeriesSelector routine = new SeriesSelector();
  private final SeriesSelector severe = new SeriesSelector();
  private Map<Series, Double> latest = Map.of();
  private long readAt;

  public Metrics(MetricsSource source, Ticker ticker) {
    this.source = source;
    this.ticker = ticker;
    this.readAt = ticker.steadyMillis();
  }

  /** Returns every series and its value: the same instance for half a second. */
  public synchronized Map<Series, Double> samples() {
    long elapsed = ticker.steadyMillis() - readAt;
    if (latest.isEmpty() || elapsed >= FRESH_MILLIS) {
      latest = read(elapsed);
      readAt = ticker.steadyMillis();
    }
    return latest;
  }

  private Map<Series, Double> read(long elapsedMillis) {
    Rules rules = source.rules();
    // In this order, so that the summary of all time has every statement of the window.
    Snapshot lastMinutes = source.read(Window.FIVE_MINUTES);
    Snapshot all = source.read(Window.ALL);
    Map<Long, Row> rows = RecentActivity.byId(all.summary());
    RecentActivity recent =
        new RecentActivity(lastMinutes.summary(), all, rows, rules.baseline() != null);
    counters.update(all.summary(), rows, id -> routine.has(id) || severe.has(id));
    int places = rules.metricStatements();
    routine.update(candidates(recent, false), places / 2, elapsedMillis);
    severe.update(candidates(recent, true), places - places / 2, elapsedMillis);

    SampleBuilder samples = new SampleBuilder(rules, recent);
    samples.addHealth(source);
    samples.addOverall(all.summary());
    samples.addTypes(all.summary());
    for (StatementCounter counter : counters.all()) {
      Statement statement = counter.row().statement();
      SeriesSelector selector = statement.level().isSevere() ? severe : routine;
      if (selector.has(counter.id())) {
        samples.addStatement(
            statement,
            selector.typeOf(counter.id()),
            counter.total(),
            all.summary().suppressions());
      }
    }
    return samples.values();
  }

  private List<Candidate> candidates(RecentActivity recent, boolean isSevere) {
    return counters.all().stream()
        .filter(counter -> counter.row().statement().level().isSevere() == isSevere)
        .map(
            counter -> {
              Statement statement = counter.row().statement();
              boolean isNew = isSevere && recent.isNew(statement);
              return new Candidate(
                  counter,
                  recent.share(statement),
                  recent.eventsAtLeast(statement),
                  isNew,
                  recent.isSurging(statement));
            })
        .toList();
  }
}
