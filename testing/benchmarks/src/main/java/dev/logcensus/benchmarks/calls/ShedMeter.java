package dev.logcensus.benchmarks.calls;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.lang.management.ManagementFactory;

/**
 * Measures the share of events whose text or context was not examined. Benchmarks report it because
 * a full queue makes calls look fast.
 */
final class ShedMeter {
  private final CensusProbe probe = new CensusProbe(ManagementFactory.getPlatformMBeanServer());
  private long events;
  private long shed;

  double percentSinceLastAsked() {
    if (probe.names("type=Census").isEmpty()) {
      return 0;
    }
    JsonObject report = probe.report("all", "events", 1);
    long newEvents = report.get("events").getAsLong() - events;
    long newShed = report.get("contextShed").getAsLong() - shed;
    events += newEvents;
    shed += newShed;
    return 100.0 * newShed / Math.max(1, newEvents);
  }
}
