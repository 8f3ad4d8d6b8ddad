package dev.logcensus.benchmarks;

import java.lang.management.ManagementFactory;

/** The thread of the census that runs in this JVM. */
public final class CensusThread {
  private CensusThread() {}

  public static long cpuNanos() {
    Thread summarizer =
        Thread.getAllStackTraces().keySet().stream()
            .filter(thread -> thread.getName().equals("logcensus"))
            .findFirst()
            .orElseThrow();
    return ManagementFactory.getThreadMXBean().getThreadCpuTime(summarizer.getId());
  }
}
