package dev.logcensus.internal.readers;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.engine.TestCensus;
import java.util.List;
import java.util.stream.IntStream;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.message.ParameterizedMessage;
import org.junit.jupiter.api.Test;

/** An event counts once, by its largest write, whichever threads write it. */
class AsynchronousBytesTest {
  private final TestCensus census = new TestCensus();
  private final Capture capture = census.engine.capture();

  /** In the future, so that no write is late however slowly the test runs. */
  private long millis = System.currentTimeMillis() + 3_600_000;

  @Test
  void eachOfManyAppendersMayWriteOtherEvents() throws InterruptedException {
    for (int tenant = 0; tenant < 10; tenant++) {
      writeInBackground(log(100, 1, 0), 30);
    }

    assertThat(bytes()).isEqualTo(10 * 100 * 30);
  }

  @Test
  void manyAppendersMayWriteTheSameEvents() throws InterruptedException {
    List<LogEvent> events = log(100, 1, 0);
    for (int appender = 1; appender <= 10; appender++) {
      writeInBackground(events, appender);
    }

    assertThat(bytes()).isEqualTo(100 * 10);
  }

  @Test
  void oneAppenderMayBeTenThousandEventsBehindAnotherAndWriteOnlySome()
      throws InterruptedException {
    for (int round = 0; round < 8; round++) {
      List<LogEvent> events = log(10_000, 1, 0);
      writeInBackground(events, 20);
      writeInBackground(events.subList(0, 4000), 50);
    }

    assertThat(bytes()).isEqualTo(8 * (4000 * 50 + 6000 * 20));
  }

  @Test
  void aCoarseClockMayGiveManyEventsTheSameTime() throws InterruptedException {
    List<LogEvent> events = log(1000, 100, 0);
    writeInBackground(events, 20);
    writeInBackground(events, 50);

    assertThat(bytes()).isEqualTo(1000 * 50);
  }

  @Test
  void anAppenderMayWriteAMinuteAfterTheConsole() throws InterruptedException {
    millis = System.currentTimeMillis() - 60_000;
    List<LogEvent> events = log(100, 1, 50);
    census.pass(60_000);
    log(1, 1, 50);
    writeInBackground(events, 80);

    assertThat(bytes()).isBetween(100 * 80L, 100 * 80L + 50);
  }

  /** Counts events for which the logging thread wrote so many bytes. */
  private List<LogEvent> log(int count, int inAMillisecond, int written) {
    long start = millis;
    millis += count;
    List<LogEvent> events =
        IntStream.range(0, count).mapToObj(i -> event(start + i / inAMillisecond)).toList();
    events.forEach(event -> Log4jReader.INSTANCE.count(capture, event, Sizing.WRITTEN, written));
    return events;
  }

  private void writeInBackground(List<LogEvent> events, int bytes) throws InterruptedException {
    Object output = new Object();
    Thread thread =
        new Thread(
            () ->
                events.forEach(
                    event -> Log4jReader.INSTANCE.addBytes(capture, event, output, bytes)));
    thread.start();
    thread.join();
  }

  private long bytes() {
    assertThat(census.rows()).hasSize(1);
    return census.rows().get(0).counted().bytes();
  }

  private static LogEvent event(long millis) {
    return Log4jLogEvent.newBuilder()
        .setLoggerName("shop")
        .setLevel(Level.INFO)
        .setMessage(new ParameterizedMessage("Sold {}", 1))
        .setTimeMillis(millis)
        .setThreadId(Thread.currentThread().getId())
        .build();
  }
}
