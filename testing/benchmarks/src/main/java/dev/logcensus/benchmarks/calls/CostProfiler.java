package dev.logcensus.benchmarks.calls;

import com.sun.management.OperatingSystemMXBean;
import com.sun.management.ThreadMXBean;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/**
 * A JMH profiler for the costs that the time of a call leaves out: the share of events shed
 * (counted without being examined), the processor time of all threads, and the bytes that the
 * calling threads allocate.
 */
public final class CostProfiler implements InternalProfiler {
  static final String SHED = "shed";
  static final String CPU = "cpu";
  static final String ALLOCATED = "allocated";

  private final ShedMeter shedding = new ShedMeter();
  private long cpuNanos;
  private long allocatedBytes;

  /** JMH calls this. */
  public CostProfiler() {}

  @Override
  public String getDescription() {
    return "Events shed, processor time and the callers' allocation";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {
    allocatedBytes = allocatedByCallers();
    cpuNanos = cpuNanos();
  }

  @Override
  public Collection<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    double calls = (double) result.getMetadata().getAllOps();
    return List.of(
        new ScalarResult(CPU, (cpuNanos() - cpuNanos) / calls, "ns/op", AggregationPolicy.AVG),
        new ScalarResult(
            ALLOCATED,
            (allocatedByCallers() - allocatedBytes) / calls,
            "B/op",
            AggregationPolicy.AVG),
        new ScalarResult(SHED, shedding.percentSinceLastAsked(), "%", AggregationPolicy.AVG));
  }

  private static long cpuNanos() {
    return ManagementFactory.getPlatformMXBean(OperatingSystemMXBean.class).getProcessCpuTime();
  }

  private static long allocatedByCallers() {
    ThreadMXBean threads = ManagementFactory.getPlatformMXBean(ThreadMXBean.class);
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().matches(".*(jmh-worker|ForkJoinPool).*"))
        .mapToLong(thread -> threads.getThreadAllocatedBytes(thread.getId()))
        .sum();
  }
}
