package dev.logcensus.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.push.PushMeterRegistry;
import java.util.Objects;
import java.util.stream.Stream;

/**
 * Describes the quirks of a Micrometer registry that our meters must allow for. A composite
 * registry has those of all its members.
 *
 * @param sendsDifferences it reports how much a counter has grown, and assumes that it began at 0
 * @param isStatsd it writes tag values into lines without escaping their separators
 */
record RegistryStyle(boolean sendsDifferences, boolean isStatsd) {
  /** By name, since that library is rarely present. */
  private static final String STATSD = "io.micrometer.statsd.StatsdMeterRegistry";

  static RegistryStyle of(MeterRegistry registry) {
    return new RegistryStyle(
        members(registry)
            .anyMatch(member -> member instanceof PushMeterRegistry || writesStatsd(member)),
        members(registry).anyMatch(RegistryStyle::writesStatsd));
  }

  String tagValue(String label) {
    return isStatsd ? label.replace(',', '_').replace('|', '_') : label;
  }

  private static Stream<MeterRegistry> members(MeterRegistry registry) {
    return registry instanceof CompositeMeterRegistry composite
        ? composite.getRegistries().stream().flatMap(RegistryStyle::members)
        : Stream.of(registry);
  }

  private static boolean writesStatsd(MeterRegistry registry) {
    return Stream.<Class<?>>iterate(registry.getClass(), Objects::nonNull, Class::getSuperclass)
        .anyMatch(type -> type.getName().equals(STATSD));
  }
}
