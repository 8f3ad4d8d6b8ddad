package dev.logcensus.internal.jmx;

import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.metrics.Metrics;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=Metrics}: all series, as tables for the JMX exporter. */
public final class MetricsBean {
  static final String DESCRIPTION = "The series for the Prometheus JMX exporter";

  private final Metrics metrics;

  MetricsBean(Backend backend) {
    this.metrics = new Metrics(backend, Ticker.SYSTEM);
  }

  @Managed(description = "The series that never fall")
  public TabularData getCounters() {
    return MBeanTables.series(metrics.samples(), true);
  }

  @Managed(description = "The series that rise and fall")
  public TabularData getGauges() {
    return MBeanTables.series(metrics.samples(), false);
  }
}
