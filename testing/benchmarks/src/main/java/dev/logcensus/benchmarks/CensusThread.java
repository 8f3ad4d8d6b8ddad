package dev.logcensus.benchmarks;

import java.lang.management.ManagementFactory;

/** Measures the processor time of the census's background thread in this JVM. */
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
