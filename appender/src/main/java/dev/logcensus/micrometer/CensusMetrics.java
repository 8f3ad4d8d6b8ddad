package dev.logcensus.micrometer;

import dev.logcensus.internal.engine.Census;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/**
 * Keeps the {@code logcensus_*} meters in a registry, while the census runs and until this is
 * closed. It works only when the registry is read.
 */
public final class CensusMetrics implements MeterBinder, AutoCloseable {
  private final List<RegistryMeters> bindings = new CopyOnWriteArrayList<>();

  @Override
  public void bindTo(MeterRegistry registry) {
    RegistryMeters binding = new RegistryMeters(Census.get(), registry);
    bindings.add(binding);
    Census.get().observe(binding);
    binding.run();
  }

  @Override
  public void close() {
    bindings.forEach(RegistryMeters::close);
    bindings.clear();
  }
}
