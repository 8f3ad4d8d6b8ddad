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
import io.micrometer.statsd.StatsdConfig;
import io.micrometer.statsd.StatsdMeterRegistry;
import java.lang.ref.WeakReference;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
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
    for (int i = 0; i < 5000; i++) {
      log.warn("Slow");
    }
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

  @Test
  void statsdIsSentNoPastAndWholeTags() {
    Logger log = startCensus();
    for (int i = 0; i < 5000; i++) {
      log.error("Paid {}, shipped|late", i);
    }
    List<String> lines = new CopyOnWriteArrayList<>();
    StatsdConfig config = Map.of("statsd.pollingFrequency", "50ms")::get;
    MeterRegistry statsd = StatsdMeterRegistry.builder(config).lineSink(lines::add).build();
    try {
      binder.bindTo(statsd);
      for (int i = 0; i < 7; i++) {
        log.error("Paid {}, shipped|late", i);
      }
      await()
          .untilAsserted(
              () -> {
                assertThat(sum(lines, "logcensus.events:")).isEqualTo(7);
                assertThat(sum(lines, "logcensus.statement.events:")).isEqualTo(7);
              });
      assertThat(List.copyOf(lines))
          .allMatch(
              line -> line.matches("[\\w.]+:[^|]+\\|[cg]\\|#\\w+(:[^,|]*)?(,\\w+(:[^,|]*)?)*"))
          .anyMatch(line -> line.contains("template:Paid {}_ shipped_late"));
    } finally {
      binder.close();
      statsd.close();
    }
  }

  private static long sum(List<String> statsdLines, String prefix) {
    return statsdLines.stream()
        .filter(line -> line.startsWith(prefix))
        .mapToLong(line -> Long.parseLong(line.substring(prefix.length(), line.indexOf('|'))))
        .sum();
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
