package dev.logcensus.stress.soak;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.SplittableRandom;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ConcurrentSkipListMap;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;

/** Repeats the soak test's tasks, each on a thread of its own, until told to stop. */
final class RepeatingTasks {
  interface Chore {
    void run(SplittableRandom random) throws Exception;
  }

  private final SplittableRandom seeds;
  private final CountDownLatch stop = new CountDownLatch(1);
  private final List<Thread> threads = new ArrayList<>();
  private final Map<String, Long> done = new ConcurrentSkipListMap<>();
  private final Queue<Throwable> failures = new ConcurrentLinkedQueue<>();

  RepeatingTasks(long seed) {
    seeds = new SplittableRandom(seed);
  }

  /** Starts to repeat a task, with random pauses that average {@code millis}. */
  void every(long millis, String name, Chore chore) {
    SplittableRandom random = seeds.split();
    Thread thread = new Thread(() -> repeat(millis, name, chore, random), name);
    threads.add(thread);
    thread.start();
  }

  /** Stops all tasks, and returns what they threw. */
  List<Throwable> stop() throws InterruptedException {
    stop.countDown();
    for (Thread thread : threads) {
      thread.join();
    }
    return List.copyOf(failures);
  }

  Map<String, Long> done() {
    return done;
  }

  private void repeat(long millis, String name, Chore chore, SplittableRandom random) {
    try {
      while (!stop.await(random.nextLong(millis / 2, millis * 3 / 2), TimeUnit.MILLISECONDS)) {
        chore.run(random);
        done.merge(name, 1L, Long::sum);
      }
    } catch (Exception | Error failure) {
      failures.add(failure);
    }
  }
}
