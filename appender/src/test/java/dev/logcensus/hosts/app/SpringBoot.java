package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Path;
import org.springframework.boot.logging.LoggingInitializationContext;
import org.springframework.boot.logging.LoggingSystem;
import org.springframework.core.env.StandardEnvironment;

/** Spring Boot stops Logback's context, resets it and configures it again. */
final class SpringBoot extends Scenarios {
  @Scenario
  void restartsKeepOneCensusEvenWithBadRules() throws IOException {
    Setup setup = Setup.withRules(write("spring.yaml", "types: [")).nonAdditive("spring.apart");
    Path xml = write("logback-spring.xml", Logback.xml(setup));
    for (int i = 0; i < 50; i++) {
      LoggingSystem system = LoggingSystem.get(getClass().getClassLoader());
      system.cleanUp();
      system.beforeInitialize();
      system.initialize(
          new LoggingInitializationContext(new StandardEnvironment()), xml.toString(), null);
      framework.logger("spring").info("Started");
      framework.logger("spring.apart").warn("Started");
    }
    assertThat(lines("spring")).containsExactly("WARN Started: 50", "INFO Started: 50");
    assertThat(censusThreads()).isEqualTo(1);
    assertThat(CensusProbe.local().names("type=Census,*")).containsExactly("logcensus:type=Census");
  }
}
