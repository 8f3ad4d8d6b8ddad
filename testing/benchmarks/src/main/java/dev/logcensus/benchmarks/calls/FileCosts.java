package dev.logcensus.benchmarks.calls;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.FileAppender;
import dev.logcensus.benchmarks.CensusThread;
import dev.logcensus.benchmarks.calls.CallBenchmark.CallKind;
import dev.logcensus.benchmarks.calls.CallBenchmark.Cursor;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.ThreadMXBean;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import org.openjdk.jmh.util.ListStatistics;

/**
 * Measures the processor time that the census adds to a program that does nothing but log to a
 * file. Arguments: {@code KIND [FOLDER]}. Two JVMs differ by more than that cost, so one JVM
 * alternates between two logger contexts on one file.
 */
public final class FileCosts {
  private static final int CALLS_IN_A_TURN = 20_000;
  private static final int WARM_UP_TURNS = 80;
  private static final int TURNS = 150;

  private static final ThreadMXBean THREADS = ManagementFactory.getThreadMXBean();

  private FileCosts() {}

  public static void main(String[] arguments) throws IOException {
    CallKind kind = CallKind.valueOf(arguments[0]);
    String folder = arguments.length > 1 ? arguments[1] : "";
    Path file = CallBenchmark.temporaryFile(".log");
    LogbackCalls plain = calls("none", kind, folder, List.of(fileAppender(file)));
    LogbackCalls counted = calls("logcensus", kind, folder, List.of(fileAppender(file)));
    measure(kind.name(), plain, counted);
  }

  private static void measure(String title, LogbackCalls plain, LogbackCalls counted) {
    Cursor cursor = new Cursor();
    for (int turn = 0; turn < WARM_UP_TURNS; turn++) {
      nanosOfATurn(plain, cursor);
      nanosOfATurn(counted, cursor);
    }

    ListStatistics control = new ListStatistics();
    ListStatistics added = new ListStatistics();
    ShedMeter shedding = new ShedMeter();
    shedding.percentSinceLastAsked();
    for (int turn = 0; turn < TURNS; turn++) {
      double plainNanos = nanosOfATurn(plain, cursor);
      control.addValue(plainNanos);
      added.addValue(nanosOfATurn(counted, cursor) - plainNanos);
    }
    // The control does not run here, since much of the census thread's work is per second and not
    // per event.
    long before = CensusThread.cpuNanos();
    for (int turn = 0; turn < TURNS; turn++) {
      nanosOfATurn(counted, cursor);
    }
    double summarizer = (double) (CensusThread.cpuNanos() - before) / TURNS / CALLS_IN_A_TURN;
    double call = control.getPercentile(50);
    double caller = added.getPercentile(50);
    System.out.printf(
        Locale.ROOT,
        "%s: a call takes %.0f ns; the caller adds %.1f (%.1f%%), our thread %.1f;"
            + " together %.1f%%; shed %.1f%%%n",
        title,
        call,
        caller,
        100 * caller / call,
        summarizer,
        100 * (caller + summarizer) / call,
        shedding.percentSinceLastAsked());
  }

  private static LogbackCalls calls(
      String counting, CallKind kind, String folder, List<Appender<ILoggingEvent>> others)
      throws IOException {
    LogbackCalls calls = new LogbackCalls();
    calls.counting = counting;
    calls.kind = kind;
    calls.folder = folder;
    calls.statements = 300;
    calls.setUp(others);
    return calls;
  }

  private static double nanosOfATurn(LogbackCalls calls, Cursor cursor) {
    long start = THREADS.getCurrentThreadCpuTime();
    for (int i = 0; i < CALLS_IN_A_TURN; i++) {
      calls.call(cursor);
    }
    return (double) (THREADS.getCurrentThreadCpuTime() - start) / CALLS_IN_A_TURN;
  }

  private static Appender<ILoggingEvent> fileAppender(Path path) {
    LoggerContext context = new LoggerContext();
    PatternLayoutEncoder encoder = new PatternLayoutEncoder();
    encoder.setContext(context);
    encoder.setPattern("%d{ISO8601} %-5level [%thread] %logger{36} - %msg%n");
    encoder.start();
    FileAppender<ILoggingEvent> file = new FileAppender<>();
    file.setContext(context);
    file.setFile(path.toString());
    file.setEncoder(encoder);
    file.start();
    return file;
  }
}
