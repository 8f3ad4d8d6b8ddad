package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** What scenarios share. They see the census through its public JMX names only. */
abstract class Scenarios {
  private static final String MARKER = "marker";

  final Framework framework = Framework.current();

  static ConditionFactory await() {
    return Awaitility.await()
        .pollInSameThread()
        .pollDelay(Duration.ZERO)
        .pollInterval(Duration.ofMillis(5))
        .atMost(Duration.ofMinutes(1));
  }

  static void times(int count, IntConsumer action) {
    IntStream.range(0, count).forEach(action);
  }

  static JsonObject report(String by) {
    return CensusProbe.local().report("all", by, 10_000);
  }

  /** The rows of this logger and its children. */
  static List<JsonObject> rowsIn(JsonObject report, String logger) {
    return CensusProbe.rows(report).stream()
        .filter(row -> (text(row, "logger") + ".").startsWith(logger + "."))
        .toList();
  }

  static long number(JsonObject json, String field) {
    return json.get(field).getAsLong();
  }

  static String text(JsonObject json, String field) {
    return json.get(field).getAsString();
  }

  static long counted(String logger) {
    return rowsIn(report("weight"), logger).stream().mapToLong(row -> number(row, "events")).sum();
  }

  static Path write(String name, String content) throws IOException {
    return Files.writeString(App.file(name), content);
  }

  /** The size of all the files whose names start so. */
  static long sizeOfFiles(String prefix) throws IOException {
    try (Stream<Path> files = Files.list(App.file(""))) {
      return files
          .filter(file -> file.getFileName().toString().startsWith(prefix))
          .mapToLong(file -> file.toFile().length())
          .sum();
    }
  }

  static long censusThreads() {
    return Thread.getAllStackTraces().keySet().stream()
        .filter(thread -> thread.getName().startsWith("logcensus"))
        .count();
  }

  static long liveHeap() {
    System.gc();
    return ManagementFactory.getMemoryMXBean().getHeapMemoryUsage().getUsed();
  }

  /** Returns once all that was logged has passed any asynchronous step on the way to the root. */
  final void flush() {
    long before = counted(MARKER);
    framework.logger(MARKER).error("Flushed");
    await().until(() -> counted(MARKER) > before);
  }

  /** Then stops the appenders, which empties the asynchronous ones of other loggers too. */
  final void finish() {
    flush();
    framework.configure(Setup.plain());
  }

  /** Logs one statement for each of nine tenants in turn, whom the MDC names. */
  final void logForTenants(String logger) {
    times(
        900,
        i -> {
          framework.context("tenant", "t" + i % 9);
          framework.logger(logger).info("Sold {}", i);
        });
    framework.context("tenant", null);
  }

  final List<JsonObject> rows(String logger) {
    flush();
    return rowsIn(report("weight"), logger);
  }

  final JsonObject onlyRow(String logger) {
    List<JsonObject> rows = rows(logger);
    assertThat(rows).hasSize(1);
    return rows.get(0);
  }

  /** Each row as "LEVEL template: events", with a tilde before a derived template. */
  final List<String> lines(String logger) {
    return rows(logger).stream()
        .map(
            row ->
                "%s %s%s: %d"
                    .formatted(
                        text(row, "level"),
                        row.get("literal").getAsBoolean() ? "" : "~",
                        text(row, "template"),
                        number(row, "events")))
        .toList();
  }

  /** The estimate for a layout that cannot be seen: time, level, thread, logger and message. */
  static long usualLine(String logger, String message) {
    return 38L + Thread.currentThread().getName().length() + logger.length() + message.length();
  }
}
