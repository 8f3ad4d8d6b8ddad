package dev.logcensus.micrometer;

import dev.logcensus.internal.lifecycle.Census;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Keeps the {@code logcensus_*} meters in a registry, while a census runs and until this is closed.
 * That census may be an appender's or the agent's. The values are worked out only when the registry
 * is read.
 */
public final class CensusMetrics implements MeterBinder, AutoCloseable {
  private final List<RegistryMeters> bindings = new CopyOnWriteArrayList<>();

  @Override
  public void bindTo(MeterRegistry registry) {
    RegistryMeters binding = new RegistryMeters(registry);
    bindings.add(binding);
    Census.get().observers().add(binding);
    binding.run();
  }

  @Override
  public void close() {
    bindings.forEach(RegistryMeters::close);
    bindings.clear();
  }
}
