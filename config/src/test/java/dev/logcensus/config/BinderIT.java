package dev.logcensus.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.util.LogbackMDCAdapter;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.logback.CensusAppender;
import dev.logcensus.micrometer.CensusMetrics;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.MockClock;
import io.micrometer.core.instrument.composite.CompositeMeterRegistry;
import io.micrometer.core.instrument.logging.LoggingMeterRegistry;
import io.micrometer.core.instrument.logging.LoggingRegistryConfig;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class BinderIT {
  private final LoggerContext logback = new LoggerContext();
  private final CensusMetrics binder = new CensusMetrics();

  @AfterEach
  void stopAll() {
    binder.close();
    stopCensus();
  }

  @Test
  void metersExistWhileTheCensusRunsAndTheBinderIsOpen() {
    MeterRegistry registry = new SimpleMeterRegistry();
    binder.bindTo(registry);
    assertThat(registry.getMeters()).isEmpty();

    for (int round = 0; round < 2; round++) {
      stopCensus();
      assertThat(registry.getMeters()).isEmpty();
      startCensus();
      assertThat(registry.get("logcensus.enabled").gauge().value()).isEqualTo(1);
    }

    binder.close();
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void theCensusDoesNotKeepAForgottenRegistry() {
    startCensus();
    WeakReference<MeterRegistry> forgotten = bindAndForget();

    await()
        .until(
            () -> {
              System.gc();
              return forgotten.get() == null;
            });
  }

  @Test
  void aRegistryThatSendsDifferencesIsNotSentAStatementsPast() {
    Logger log = startCensus();
    log.warn("Slow");
    log.warn("Slow");
    MockClock clock = new MockClock();
    MeterRegistry steps = new LoggingMeterRegistry(LoggingRegistryConfig.DEFAULT, clock);
    try {
      binder.bindTo(new CompositeMeterRegistry().add(steps));
      FunctionCounter slow =
          steps.get("logcensus.statement.events").tag("template", "Slow").functionCounter();
      log.warn("Slow");

      await()
          .until(
              () -> {
                clock.add(Duration.ofMinutes(1));
                double sent = slow.count();
                assertThat(sent).isIn(0.0, 1.0);
                return sent == 1;
              });
    } finally {
      binder.close();
      steps.close();
    }
  }

  private static WeakReference<MeterRegistry> bindAndForget() {
    MeterRegistry registry = new SimpleMeterRegistry();
    new CensusMetrics().bindTo(registry);
    assertThat(registry.getMeters()).isNotEmpty();
    return new WeakReference<>(registry);
  }

  private Logger startCensus() {
    logback.setMDCAdapter(new LogbackMDCAdapter());
    CensusAppender appender = new CensusAppender();
    appender.setContext(logback);
    appender.start();
    Logger root = logback.getLogger(Logger.ROOT_LOGGER_NAME);
    root.addAppender(appender);
    return root;
  }

  private void stopCensus() {
    logback.reset();
    Census.get().stopIfUnused();
  }
}
