package dev.logcensus.micrometer;

import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnMissingBean;
import org.springframework.context.annotation.Bean;

/** Spring Boot finds this by itself, binds the bean to its registries, and closes it at the end. */
@AutoConfiguration
@ConditionalOnClass(name = "io.micrometer.core.instrument.binder.MeterBinder")
public class CensusAutoConfiguration {
  @Bean
  @ConditionalOnMissingBean
  CensusMetrics logcensusMetrics() {
    return new CensusMetrics();
  }
}
