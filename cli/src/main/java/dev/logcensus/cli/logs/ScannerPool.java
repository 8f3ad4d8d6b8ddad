package dev.logcensus.cli.logs;

import dev.logcensus.internal.rules.Rules;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Scans chunks on several threads, and hands over their events in the order of the file. */
final class ScannerPool implements AutoCloseable {
  /** A thread's cache and its chunks, when they are full. */
  private static final long BYTES_PER_THREAD = 56 << 20;

  /** The one thread that reads and counts cannot keep more scanners than this busy. */
  private static final int MOST_THREADS = 6;

  /** A chunk that is being scanned, and what was known of the code when that began. */
  private record Task(EventBatch batch, int version, Future<Boolean> isWhole) {}

  private final int threads;
  private final @Nullable CodeTemplates code;

  /** The caller's own, which alone learns from the code. */
  private final ChunkScanner inOrder;

  private final ThreadLocal<ChunkScanner> scanners;
  private final Deque<EventBatch> reusable = new ArrayDeque<>();
  private @Nullable ExecutorService executor;

  /** Whether the last chunk taught something, so that the next is likely to. */
  private boolean isLearning;

  @SuppressWarnings("ThreadLocalUsage") // the scanners of one pool share its rules
  ScannerPool(Rules rules, @Nullable CodeTemplates code, int threads) {
    this.threads = threads;
    this.code = code;
    isLearning = code != null;
    inOrder = new ChunkScanner(new EventNamer(rules, code == null ? null : code.new Lookup(true)));
    scanners =
        ThreadLocal.withInitial(
            () ->
                new ChunkScanner(
                    new EventNamer(rules, code == null ? null : code.new Lookup(false))));
  }

  /** Returns the number of processors, or fewer if the heap is too small for that many threads. */
  static int usualThreads() {
    Runtime runtime = Runtime.getRuntime();
    long room = runtime.maxMemory() / 2 / BYTES_PER_THREAD;
    return (int) Math.max(1, Math.min(Math.min(runtime.availableProcessors(), MOST_THREADS), room));
  }

  /** Scans all that the reader has for now. A batch is valid only during the call that gets it. */
  void scan(ChunkReader reader, boolean follows, Consumer<EventBatch> counter) throws IOException {
    Deque<Task> pending = new ArrayDeque<>();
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
      if (threads == 1 || (pending.isEmpty() && (isSmall || isLearning))) {
        deliver(scanInOrder(batch), counter);
      } else {
        pending.add(submit(batch));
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
  }

  private Task submit(EventBatch batch) {
    return new Task(
        batch,
        version(),
        executor()
            .submit(
                () -> {
                  try {
                    scanners.get().scan(batch);
                    return true;
                  } catch (CodeTemplates.NotLearnedYet e) {
                    return false;
                  }
                }));
  }

  private EventBatch scanInOrder(EventBatch batch) {
    int before = version();
    inOrder.scan(batch);
    isLearning = version() != before;
    return batch;
  }

  private int version() {
    return code == null ? 0 : code.version();
  }

  /** A chunk is scanned again unless it has the result that scanning in order would give. */
  private void drain(Deque<Task> pending, int kept, Consumer<EventBatch> counter)
      throws IOException {
    while (pending.size() > (isLearning ? 0 : kept)) {
      try {
        Task task = pending.remove();
        boolean holds = task.isWhole.get() && task.version == version();
        deliver(
            holds ? task.batch : scanInOrder(new EventBatch(task.batch.chunk, task.batch)),
            counter);
      } catch (InterruptedException e) {
        Thread.currentThread().interrupt();
        throw new IOException("interrupted", e);
      } catch (ExecutionException e) {
        throw e.getCause() instanceof UncheckedIOException unreadableClass
            ? unreadableClass
            : new IllegalStateException(e.getCause());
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
