package dev.logcensus.stress.faults;

import ch.qos.logback.classic.LoggerContext;
import dev.logcensus.testkit.CensusProbe;
import java.nio.CharBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.LockSupport;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** An application that gets into the trouble named by its argument, then logs a known amount. */
public final class Host {
  private static final Logger LOG = LoggerFactory.getLogger("host");

  @SuppressWarnings("StaticAssignmentOfThrowable") // making one takes stack too
  private static final Exception FAILURE = new IllegalStateException("Nobody is at home");

  private static final List<long[]> BALLAST = new ArrayList<>(100_000);

  private Host() {}

  public static void main(String[] arguments) throws Exception {
    LOG.debug("Starts Logback");
    CensusProbe census = CensusProbe.local();
    long logged =
        switch (arguments[0]) {
          case "stack" -> logWithNoStack(census);
          case "heap" -> logAroundAFullHeap();
          case "stop" -> logWhileTheSummarizerIsStopped();
          case "virtual" -> logOnVirtualThreads();
          default -> throw new IllegalArgumentException(arguments[0]);
        };
    // A read waits for the summarizer, which may still be counting the last error of the trouble.
    census.report("all", "events", 1);
    long errors = (Long) census.attribute("InternalErrors");
    for (int i = 0; i < 1000; i++) {
      logEachKind(i);
    }
    System.out.printf(
        "uncounted=%d laterErrors=%d summarizer=%s errors=%d%n",
        logged + 4000 - events(census),
        (Long) census.attribute("InternalErrors") - errors,
        summarizer().isAlive(),
        errors);
    System.out.println(census.invoke("report", "all", "events", 20));
  }

  private static void logEachKind(int number) {
    LOG.info("Sold {}", number);
    LOG.info("Built ".concat(Integer.toString(number)));
    LOG.info("{}", CharBuffer.wrap("Made lazily"));
    LOG.error("Failed: Nobody is at home", FAILURE);
  }

  /** The first calls that logcensus ever sees come from the very end of a stack. */
  private static long logWithNoStack(CensusProbe census) throws InterruptedException {
    // Logback's own classes would not survive this either.
    new LoggerContext().getLogger("unheard").error("{}", 1, FAILURE);
    Thread deep = new Thread(null, Host::descend, "deep", 256 << 10);
    deep.start();
    deep.join();
    return events(census);
  }

  @SuppressWarnings("InfiniteRecursion")
  private static void descend() {
    try {
      descend();
    } catch (StackOverflowError end) {
      // Climbs back one frame at a time.
    }
    try {
      logEachKind(1);
    } catch (StackOverflowError tooDeep) {
      // As any call would.
    }
  }

  private static long logAroundAFullHeap() throws InterruptedException {
    for (int round = 0; round < 2; round++) {
      for (int i = 0; i < 2000; i++) {
        logEachKind(i);
      }
      fillHeap();
      Thread.sleep(600);
      BALLAST.clear();
    }
    return 2 * 2000 * 4;
  }

  private static void fillHeap() {
    for (int size = 1 << 17; size > 0; size /= 8) {
      try {
        while (true) {
          BALLAST.add(new long[size]);
        }
      } catch (OutOfMemoryError full) {
        // Goes on with smaller ones.
      }
    }
  }

  @SuppressWarnings({"deprecation", "removal"})
  private static long logWhileTheSummarizerIsStopped() throws InterruptedException {
    Thread summarizer = summarizer();
    for (int round = 0; round < 3; round++) {
      for (int i = 0; i < 1000; i++) {
        logEachKind(i);
      }
      summarizer.interrupt();
      Thread.sleep(150);
      // Stopped anywhere else, it could be inside a class initializer of the JDK.
      while (summarizer.getState() == Thread.State.RUNNABLE) {
        Thread.sleep(10);
      }
      summarizer.stop();
      Thread.sleep(50);
    }
    return 3 * 1000 * 4;
  }

  private static long logOnVirtualThreads() throws Exception {
    ExecutorService threads =
        (ExecutorService) Executors.class.getMethod("newVirtualThreadPerTaskExecutor").invoke(null);
    long logged = 0;
    // Past the first second, from which contended counters get more cells.
    for (long end = System.nanoTime() + 1_500_000_000; System.nanoTime() - end < 0; ) {
      for (int thread = 0; thread < 500; thread++) {
        int calls = thread % 50 == 0 ? 2000 : 2;
        logged += calls + 4;
        threads.execute(() -> logAndYield(calls));
      }
      Thread.sleep(100);
    }
    threads.shutdown();
    return threads.awaitTermination(2, TimeUnit.MINUTES) ? logged : -1;
  }

  private static void logAndYield(int calls) {
    logEachKind(calls);
    for (int i = 0; i < calls; i++) {
      LOG.info("Sold {}", i);
      if (i % 16 == 0) {
        LockSupport.parkNanos(1);
      }
    }
  }

  private static long events(CensusProbe census) {
    return census.report("all", "events", 1).get("events").getAsLong();
  }

  private static Thread summarizer() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().equals("logcensus"))
        .findFirst()
        .orElseThrow();
  }
}
