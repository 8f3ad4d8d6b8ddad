package dev.logcensus.internal.engine;

import dev.logcensus.internal.aggregate.Summarizer;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.engine.SnapshotWriter.Interval;
import dev.logcensus.internal.rules.BuiltTextPolicy;
import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.rules.SnapshotSettings;
import dev.logcensus.internal.snapshot.SnapshotFolder;
import dev.logcensus.internal.summary.Summary;
import java.nio.file.Path;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Ties the summarizer to the disk: snapshots go out, and the baseline comes in. */
final class Storage {
  /** Runs a step as the summarizer. */
  interface Lock {
    <T> T holding(Supplier<T> step);
  }

  final SnapshotWriter archivist;
  final BaselineLoader baseline;

  private final Summarizer summarizer;
  private final ProcessIdentity identity;

  /** Those that the summarizer has. Guarded by its lock. */
  private Rules rules = Rules.DEFAULT;

  Storage(
      Summarizer summarizer, Lock lock, ProcessIdentity identity, Ticker ticker, Faults faults) {
    this.summarizer = summarizer;
    this.identity = identity;
    this.archivist =
        new SnapshotWriter(ticker, faults, () -> lock.holding(() -> cut(rules)).orElse(null));
    this.baseline =
        new BaselineLoader(
            ticker, faults, (path, summary) -> lock.holding(() -> useBaseline(path, summary)));
  }

  /** Hands the summarizer new rules, and follows them. With the lock held. */
  void use(Rules next) {
    SnapshotSettings settings = next.snapshots();
    boolean changes =
        !Objects.equals(settings, rules.snapshots())
            || !identity.source(next).equals(identity.source(rules));
    if (changes) {
      cut(next).ifPresent(archivist::close);
    }
    summarizer.use(next);
    rules = next;
    if (changes && settings != null) {
      archivist.open(settings, folder(settings, next));
    }
    baseline.follow(next.baseline());
  }

  void poll() {
    archivist.poll();
    baseline.poll();
  }

  private Optional<Interval> cut(Rules next) {
    return Optional.ofNullable(rules.snapshots())
        .map(to -> new Interval(summarizer.takeInterval(identity.source(rules)), folder(to, next)));
  }

  private SnapshotFolder folder(SnapshotSettings settings, Rules next) {
    return new SnapshotFolder(
        settings, identity.source(rules), next.builtText() == BuiltTextPolicy.WITHHOLD);
  }

  private boolean useBaseline(Path path, @Nullable Summary summary) {
    boolean isCurrent = path.equals(rules.baseline());
    if (isCurrent) {
      summarizer.useBaseline(summary);
    }
    return isCurrent;
  }
}
