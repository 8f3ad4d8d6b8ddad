package dev.logcensus.internal.storage;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.rules.SnapshotSettings;
import dev.logcensus.internal.snapshot.Merger;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFileException;
import dev.logcensus.internal.snapshot.SnapshotFolder;
import dev.logcensus.internal.threads.SerialExecutor;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Writes a snapshot file at the end of each interval, on a thread of its own so that a slow disk
 * blocks nothing else.
 */
public final class SnapshotWriter {
  /* While the disk hangs, at most one interval waits here and the next simply grows longer. What a
   * write failed to store is added to the next file. Either way memory is that of a few summaries. */

  /** The events since the last interval, and where they go. */
  record Interval(Supplier<Snapshot> snapshot, SnapshotFolder folder) {}

  private record Task(SnapshotFolder folder, long startedAt) {}

  private interface DiskWork {
    void run() throws SnapshotFileException;
  }

  private static final long STALL_MILLIS = 30_000;
  private static final long INTERVAL_AT_EXIT_MILLIS = 1000;

  private final Ticker ticker;
  private final Supplier<@Nullable Interval> cut;
  private final SerialExecutor executor;
  private volatile long intervalMillis = Long.MAX_VALUE;
  private volatile long cutAt;
  private volatile @Nullable Task task;
  private volatile String error = "";

  // Used only on the executor's thread.
  private Merger unwritten = new Merger();
  private boolean wasJustFlushed;

  /**
   * {@code cut} ends the current interval and returns it, or returns null while snapshots are off.
   */
  SnapshotWriter(Ticker ticker, Faults faults, Supplier<@Nullable Interval> cut) {
    this.ticker = ticker;
    this.cut = cut;
    this.executor = new SerialExecutor("logcensus-snapshots", faults);
  }

  /** Starts on a folder, and finds out at once whether it can be used. */
  void open(SnapshotSettings settings, SnapshotFolder folder) {
    cutAt = ticker.steadyMillis();
    intervalMillis = settings.interval().toMillis();
    executor.execute(() -> attempt(folder, () -> tidy(folder)));
  }

  /** Writes the last interval of a folder. If that fails, the next folder gets it. */
  void close(Interval last) {
    intervalMillis = Long.MAX_VALUE;
    executor.execute(() -> attempt(last.folder, () -> write(last.snapshot.get(), last.folder)));
  }

  /** Ends the interval if its time has come. Only one thread may call this. */
  void poll() {
    long now = ticker.steadyMillis();
    long elapsed = now - cutAt;
    if (elapsed >= intervalMillis && executor.backlog() == 0) {
      cutAt = now - elapsed % intervalMillis;
      Interval ended = cut.get();
      if (ended != null) {
        executor.execute(() -> attempt(ended.folder, () -> writeAndTidy(ended)));
      }
    }
  }

  /** Writes all that was logged so far, and waits for that no longer than {@code millis}. */
  public void flush(long millis) {
    if (intervalMillis != Long.MAX_VALUE) {
      executor.execute(
          () -> {
            Interval ended = cut.get();
            if (ended != null) {
              attempt(ended.folder, () -> writeLast(ended));
            }
          });
    }
    await(millis);
  }

  /** Shortens the interval, for a JVM that is exiting and may halt at any moment. */
  public void writeEverySecond() {
    if (intervalMillis != Long.MAX_VALUE) {
      cutAt = ticker.steadyMillis();
      intervalMillis = INTERVAL_AT_EXIT_MILLIS;
    }
  }

  public void await(long millis) {
    executor.await(millis);
  }

  /** Whether an exit now would lose something that should be written. */
  public boolean isActive() {
    return intervalMillis != Long.MAX_VALUE || executor.isRunning();
  }

  /** Returns the path and cause of the latest failure, until something succeeds. */
  String error() {
    Task running = task;
    long waited = running == null ? 0 : ticker.steadyMillis() - running.startedAt;
    if (running != null && waited >= STALL_MILLIS) {
      return "%s: the disk has not answered for %s s"
          .formatted(running.folder.directory(), waited / 1000);
    }
    return isActive() ? error : "";
  }

  private void attempt(SnapshotFolder folder, DiskWork work) {
    task = new Task(folder, ticker.steadyMillis());
    try {
      work.run();
      error = "";
    } catch (SnapshotFileException e) {
      error = String.valueOf(e.getMessage());
    } catch (RuntimeException | Error fault) {
      error = folder.directory() + ": " + fault.getClass().getName();
      throw fault;
    } finally {
      task = null;
    }
  }

  private void writeAndTidy(Interval interval) throws SnapshotFileException {
    try {
      write(interval.snapshot.get(), interval.folder);
    } finally {
      // On a full disk this may make room for the next try.
      tidy(interval.folder);
    }
  }

  /** An exit may flush several times, and need not leave a file for each. */
  private void writeLast(Interval interval) throws SnapshotFileException {
    Snapshot snapshot = interval.snapshot.get();
    if (wasJustFlushed && snapshot.summary().isEmpty()) {
      unwritten.add(snapshot);
    } else {
      write(snapshot, interval.folder);
      wasJustFlushed = true;
    }
  }

  private void write(Snapshot snapshot, SnapshotFolder folder) throws SnapshotFileException {
    wasJustFlushed = false;
    unwritten.add(snapshot);
    folder.write(unwritten);
    unwritten = new Merger();
  }

  private void tidy(SnapshotFolder folder) throws SnapshotFileException {
    folder.tidy(ticker.wallMillis(), () -> executor.backlog() > 0);
  }
}
