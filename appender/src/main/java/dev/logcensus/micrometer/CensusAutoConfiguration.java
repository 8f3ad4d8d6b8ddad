package dev.logcensus.micrometer;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/** Gives a Spring Boot application the {@link CensusMetrics} binder, if it has Micrometer. */
@AutoConfiguration
@ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
@ConditionalOnProperty(name = "logcensus.enabled", matchIfMissing = true)
public class CensusAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  CensusMetrics logcensusMetrics() {
    return new CensusMetrics();
  }
}
