package dev.logcensus.jmx;

import dev.logcensus.metrics.Metrics;
import dev.logcensus.summarize.Ticker;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** {@code logcensus:type=Metrics}. */
public final class MetricsBean {
  static final String DESCRIPTION = "The series for the Prometheus JMX exporter";

  private final Metrics metrics;

  MetricsBean(Backend backend) {
    this.metrics = new Metrics(backend, Ticker.SYSTEM);
  }

  @Managed(description = "The series that never fall")
  public TabularData getCounters() {
    return Tables.series(metrics.samples(), true);
  }

  @Managed(description = "The series that rise and fall")
  public TabularData getGauges() {
    return Tables.series(metrics.samples(), false);
  }
}
