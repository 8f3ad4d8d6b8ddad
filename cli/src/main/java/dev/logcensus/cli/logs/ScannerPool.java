package dev.logcensus.cli.logs;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Scans chunks on several threads, and hands over their events in the order of the file. */
final class ScannerPool implements AutoCloseable {
  /** A thread's cache and its chunks, when they are full. */
  private static final long BYTES_PER_THREAD = 56 << 20;

  /** The one thread that reads and counts cannot keep more scanners than this busy. */
  private static final int MOST_THREADS = 6;

  private final int threads;
  private final ThreadLocal<ChunkScanner> scanners;
  private final Deque<EventBatch> reusable = new ArrayDeque<>();
  private @Nullable ExecutorService executor;

  @SuppressWarnings("ThreadLocalUsage") // the scanners of one pool share its rules
  ScannerPool(Supplier<EventNamer> namers, int threads) {
    this.threads = threads;
    scanners = ThreadLocal.withInitial(() -> new ChunkScanner(namers.get()));
  }

  /** Returns the number of processors, or fewer if the heap is too small for that many threads. */
  static int usualThreads() {
    Runtime runtime = Runtime.getRuntime();
    long room = runtime.maxMemory() / 2 / BYTES_PER_THREAD;
    return (int) Math.max(1, Math.min(Math.min(runtime.availableProcessors(), MOST_THREADS), room));
  }

  /** Scans all that the reader has for now. A batch is valid only during the call that gets it. */
  void scan(ChunkReader reader, boolean follows, Consumer<EventBatch> counter) throws IOException {
    Deque<Future<EventBatch>> pending = new ArrayDeque<>();
    while (true) {
      EventBatch old = reusable.poll();
      Chunk chunk = reader.next(old == null ? Chunk.newBuffer() : old.chunk.bytes(), follows);
      if (chunk == null) {
        if (old != null) {
          reusable.push(old);
        }
        break;
      }
      EventBatch batch = new EventBatch(chunk, old);
      boolean isSmall = chunk.length() < Chunk.SIZE / 4;
      if (threads == 1 || (isSmall && pending.isEmpty())) {
        deliver(scanners.get().scan(batch), counter);
      } else {
        pending.add(executor().submit(() -> scanners.get().scan(batch)));
        // The next read may wait for a pipe, and what came before must not wait with it.
        drain(pending, isSmall || follows ? 0 : 2 * threads, counter);
      }
    }
    drain(pending, 0, counter);
  }

  @Override
  public void close() {
    if (executor != null) {
      executor.shutdownNow();
    }
    scanners.remove();
  }

  private void drain(Deque<Future<EventBatch>> pending, int kept, Consumer<EventBatch> counter)
      throws IOException {
    while (pending.size() > kept) {
      try {
        deliver(pending.remove().get(), counter);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException("interrupted", e);
      } catch (ExecutionException e) {
        throw new IllegalStateException(e.getCause());
      }
    }
  }

  private void deliver(EventBatch batch, Consumer<EventBatch> counter) {
    counter.accept(batch);
    reusable.push(batch);
  }

  private ExecutorService executor() {
    if (executor == null) {
      executor =
          Executors.newFixedThreadPool(
              threads,
              task -> {
                Thread thread = new Thread(task, "scanner");
                thread.setDaemon(true);
                return thread;
              });
    }
    return executor;
  }
}
