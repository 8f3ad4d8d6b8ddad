package dev.logcensus.internal.storage;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.known.KnownFile;
import dev.logcensus.internal.snapshot.Baseline;
import dev.logcensus.internal.snapshot.BaselineMatcher;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.internal.threads.SerialExecutor;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Reads the rules' {@code baseline} on a thread of its own, and retries each minute while that
 * fails.
 */
final class BaselineLoader {
  /** Receives what was read from a path, or {@link Baseline#UNREADABLE}. */
  interface Receiver {
    void accept(Path path, Baseline baseline);
  }

  private static final long RETRY_MILLIS = 60_000;

  private final Ticker ticker;
  private final Receiver receiver;
  private final SerialExecutor executor;
  private @Nullable Path wanted;
  private String error = "";
  private long triedAt;

  BaselineLoader(Ticker ticker, Faults faults, Receiver receiver) {
    this.ticker = ticker;
    this.receiver = receiver;
    this.executor = new SerialExecutor("logcensus-baseline", faults);
  }

  synchronized void follow(@Nullable Path path) {
    if (!Objects.equals(path, wanted)) {
      wanted = path;
      error = "";
      reload();
    }
  }

  synchronized void reload() {
    triedAt = ticker.steadyMillis();
    if (wanted != null && executor.backlog() == 0) {
      executor.execute(this::load);
    }
  }

  synchronized void poll() {
    if (!error.isEmpty() && ticker.steadyMillis() - triedAt >= RETRY_MILLIS) {
      reload();
    }
  }

  synchronized String error() {
    return error;
  }

  void await(long millis) {
    executor.await(millis);
  }

  private void load() {
    Path path;
    synchronized (this) {
      path = wanted;
    }
    if (path == null) {
      return;
    }
    Baseline baseline = Baseline.UNREADABLE;
    String problem = path + ": an internal error stopped the reading";
    try {
      baseline =
          KnownFile.isOne(path)
              ? KnownFile.read(path).statements()
              : new BaselineMatcher(
                  SnapshotFiles.merge(List.of(path), TimeRange.ALL).snapshot().summary());
      problem = "";
    } catch (IOException e) {
      problem = String.valueOf(e.getMessage());
    } finally {
      receiver.accept(path, baseline);
      report(path, problem);
    }
  }

  private synchronized void report(Path path, String problem) {
    if (path.equals(wanted)) {
      error = problem;
    }
  }
}
