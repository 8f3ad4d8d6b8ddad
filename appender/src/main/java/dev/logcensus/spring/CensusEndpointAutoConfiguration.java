package dev.logcensus.spring;

import org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.autoconfigure.condition.ConditionalOnClass;
import org.springframework.boot.autoconfigure.condition.ConditionalOnProperty;
import org.springframework.context.annotation.Bean;

/**
 * Adds the {@link CensusEndpoint} if the application has the actuator, and its settings expose it.
 */
@AutoConfiguration
@ConditionalOnClass(
    name =
        "org.springframework.boot.actuate.autoconfigure.endpoint.condition.ConditionalOnAvailableEndpoint")
@ConditionalOnProperty(name = "logcensus.enabled", matchIfMissing = true)
public class CensusEndpointAutoConfiguration {
  @Bean
  @ConditionalOnAvailableEndpoint
  CensusEndpoint logcensusEndpoint() {
    return new CensusEndpoint();
  }
}
