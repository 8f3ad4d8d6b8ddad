package dev.logcensus.internal.storage;

import dev.logcensus.internal.aggregate.SharedSummarizer;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.SnapshotSettings;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.snapshot.SnapshotFolder;
import dev.logcensus.internal.snapshot.Source;
import dev.logcensus.internal.storage.SnapshotWriter.Interval;
import java.nio.file.Path;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Applies the rules' settings for the disk: it writes the summarizer's intervals as snapshots, and
 * gives the summarizer its baseline. Thread-safe.
 */
public final class Storage {
  private final SharedSummarizer summarizer;
  private final ProcessIdentity identity;
  private final SnapshotWriter snapshots;
  private final BaselineLoader baseline;

  /** The rules that the summarizer has. */
  private Rules rules = Rules.DEFAULT;

  public Storage(
      SharedSummarizer summarizer, ProcessIdentity identity, Ticker ticker, Faults faults) {
    this.summarizer = summarizer;
    this.identity = identity;
    this.snapshots = new SnapshotWriter(ticker, faults, this::endInterval);
    this.baseline = new BaselineLoader(ticker, faults, this::useBaseline);
  }

  /**
   * Gives the summarizer new rules. If they change where snapshots go, or under which name, the
   * current interval is first written as the old rules said.
   */
  public synchronized void use(Rules next) {
    SnapshotSettings settings = next.snapshots();
    boolean changes =
        !Objects.equals(settings, rules.snapshots())
            || !identity.source(next).equals(identity.source(rules));
    Interval last = changes ? endIntervalBefore(next) : null;
    if (last != null) {
      snapshots.close(last);
    }
    summarizer.run(locked -> locked.use(next));
    rules = next;
    if (changes && settings != null) {
      snapshots.open(settings, folder(settings, next));
    }
    baseline.follow(next.baseline());
  }

  /** Starts whatever writing or reading is due. Only one thread may call this. */
  public void poll() {
    snapshots.poll();
    baseline.poll();
  }

  public SnapshotWriter snapshots() {
    return snapshots;
  }

  public String snapshotError() {
    return snapshots.error();
  }

  public String baselineError() {
    return baseline.error();
  }

  public void reloadBaseline() {
    baseline.reload();
  }

  /** Waits for a reading of the baseline to end, but no longer than this. */
  public void awaitBaseline(long millis) {
    baseline.await(millis);
  }

  private synchronized @Nullable Interval endInterval() {
    return endIntervalBefore(rules);
  }

  /** Null while snapshots are off. The next rules already decide whether built text is stored. */
  private @Nullable Interval endIntervalBefore(Rules next) {
    SnapshotSettings settings = rules.snapshots();
    if (settings == null) {
      return null;
    }
    Source source = identity.source(rules);
    return new Interval(
        summarizer.call(locked -> locked.takeInterval(source)), folder(settings, next));
  }

  private SnapshotFolder folder(SnapshotSettings settings, Rules next) {
    return new SnapshotFolder(
        settings, identity.source(rules), next.builtText() == BuiltTextPolicy.WITHHOLD);
  }

  private synchronized void useBaseline(Path path, Baseline read) {
    if (path.equals(rules.baseline())) {
      summarizer.run(locked -> locked.useBaseline(read));
    }
  }
}
