package dev.logcensus.benchmarks.calls;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.lang.management.ManagementFactory;
import java.util.Collection;
import java.util.List;
import org.openjdk.jmh.infra.BenchmarkParams;
import org.openjdk.jmh.infra.IterationParams;
import org.openjdk.jmh.profile.InternalProfiler;
import org.openjdk.jmh.results.AggregationPolicy;
import org.openjdk.jmh.results.IterationResult;
import org.openjdk.jmh.results.ScalarResult;

/** Reports the share of events that a census shed, since a full queue looks fast. */
public final class ShedProfiler implements InternalProfiler {
  static final String LABEL = "shed";

  private final CensusProbe probe = new CensusProbe(ManagementFactory.getPlatformMBeanServer());
  private long events;
  private long shed;

  /** JMH calls this. */
  public ShedProfiler() {}

  @Override
  public String getDescription() {
    return "The share of events that logcensus shed";
  }

  @Override
  public void beforeIteration(BenchmarkParams benchmark, IterationParams iteration) {}

  @Override
  public Collection<ScalarResult> afterIteration(
      BenchmarkParams benchmark, IterationParams iteration, IterationResult result) {
    if (probe.names("type=Census").isEmpty()) {
      return List.of();
    }
    JsonObject report = probe.report("all", "events", 1);
    long newEvents = report.get("events").getAsLong() - events;
    long newShed = report.get("shed").getAsLong() - shed;
    events += newEvents;
    shed += newShed;
    return List.of(
        new ScalarResult(
            LABEL, 100.0 * newShed / Math.max(1, newEvents), "%", AggregationPolicy.AVG));
  }
}
