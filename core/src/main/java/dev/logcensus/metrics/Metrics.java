package dev.logcensus.metrics;

import dev.logcensus.capture.Faults;
import dev.logcensus.metrics.Ledger.Account;
import dev.logcensus.metrics.Roster.Candidate;
import dev.logcensus.rules.Rules;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.statement.Statement;
import dev.logcensus.summarize.Ticker;
import dev.logcensus.summary.Row;
import dev.logcensus.summary.Window;
import java.util.List;
import java.util.Map;

/** The series of one census, worked out when somebody asks and at no other time. Thread-safe. */
public final class Metrics {
  /** Where the figures come from. Any thread may call. */
  public interface Source {
    /** Holds every event logged before the call. */
    Snapshot read(Window window);

    Rules rules();

    /** Why the rules file is not in force, or the empty string. */
    String rulesError();

    /** Why snapshots are not being written, or the empty string. */
    String snapshotError();

    /** Why the rules' baseline could not be read, or the empty string. */
    String baselineError();

    boolean isEnabled();

    Faults faults();

    /** How many report to this census: more than one only in a fleet. */
    default int instances() {
      return 1;
    }
  }

  /** One scrape asks many times. */
  private static final long FRESH_MILLIS = 500;

  private final Source source;
  private final Ticker ticker;
  private final Ledger ledger = new Ledger();
  private final Roster routine = new Roster();
  private final Roster severe = new Roster();
  private Map<Series, Double> latest = Map.of();
  private long readAt;

  public Metrics(Source source, Ticker ticker) {
    this.source = source;
    this.ticker = ticker;
    this.readAt = ticker.steadyMillis();
  }

  /** Every series and its value: the same instance for half a second. */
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
    // In this order, so that all time has every statement of the window.
    Snapshot lately = source.read(Window.FIVE_MINUTES);
    Snapshot all = source.read(Window.ALL);
    Map<Long, Row> rows = Recent.byId(all.summary());
    Recent recent = new Recent(lately.summary(), all, rows, rules.baseline() != null);
    ledger.update(all.summary(), rows, id -> routine.has(id) || severe.has(id));
    routine.update(candidates(recent, false), elapsedMillis);
    severe.update(candidates(recent, true), elapsedMillis);

    Samples samples = new Samples(rules, recent);
    samples.addHealth(source);
    samples.addOverall(all.summary());
    samples.addTypes(all.summary());
    for (Account account : ledger.accounts()) {
      Statement statement = account.row().statement();
      Roster roster = statement.level().isSevere() ? severe : routine;
      if (roster.has(account.id())) {
        samples.addStatement(statement, roster.typeOf(account.id()), account.total());
      }
    }
    return samples.values();
  }

  private List<Candidate> candidates(Recent recent, boolean isSevere) {
    return ledger.accounts().stream()
        .filter(account -> account.row().statement().level().isSevere() == isSevere)
        .map(
            account -> {
              Statement statement = account.row().statement();
              boolean isNew = isSevere && recent.isNew(statement);
              return new Candidate(
                  account, recent.share(statement), isNew, recent.isSurging(statement));
            })
        .toList();
  }
}
