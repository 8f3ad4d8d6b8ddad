package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.logging.LogManager;

/** The first group of a JVM. */
public final class LateLogManager extends Scenarios {
  /** The application's choice. */
  public static final class Chosen extends LogManager {}

  @Scenario
  void aLogManagerSetAfterLogbackStartedTakesEffect() {
    framework.configure(Setup.plain());
    framework.logger("boot").info("Starting");
    System.setProperty("java.util.logging.manager", Chosen.class.getName());
    assertThat(LogManager.getLogManager()).isInstanceOf(Chosen.class);
    assertThat(lines("boot")).containsExactly("INFO Starting: 1");
  }
}
