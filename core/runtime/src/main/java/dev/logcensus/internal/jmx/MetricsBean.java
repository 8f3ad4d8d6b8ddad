package dev.logcensus.internal.jmx;

import dev.logcensus.internal.metrics.Series;
import java.util.Map;
import java.util.function.Supplier;
import javax.management.openmbean.TabularData;
import org.weakref.jmx.Managed;

/** The MBean {@code logcensus:type=Metrics}: all series, as tables for the JMX exporter. */
public final class MetricsBean {
  static final String DESCRIPTION = "The series for the Prometheus JMX exporter";

  private final Supplier<Map<Series, Double>> samples;

  MetricsBean(Supplier<Map<Series, Double>> samples) {
    this.samples = samples;
  }

  @Managed(description = "The series that never fall")
  public TabularData getCounters() {
    return MBeanTables.series(samples.get(), true);
  }

  @Managed(description = "The series that rise and fall")
  public TabularData getGauges() {
    return MBeanTables.series(samples.get(), false);
  }
}
