package dev.logcensus.cli.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.PatternLayout;
import ch.qos.logback.classic.encoder.JsonEncoder;
import ch.qos.logback.classic.spi.LoggingEvent;
import dev.logcensus.internal.statement.Level;
import java.time.Instant;
import java.util.Map;
import java.util.function.Function;
import java.util.logging.LogRecord;
import java.util.logging.SimpleFormatter;
import org.apache.logging.log4j.core.config.DefaultConfiguration;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.core.time.MutableInstant;
import org.apache.logging.log4j.message.SimpleMessage;

/** Writes an event with a layout of Logback, Log4j or java.util.logging. */
enum RealLayout {
  LOGBACK,
  LOGBACK_JSON,
  LOG4J,
  JUL;

  record Event(Instant time, Level level, String logger, String message, Throwable thrown) {}

  /** Returns a writer of this layout. Times without a zone are in this machine's. */
  Function<Event, String> writer() {
    LoggerContext context = new LoggerContext();
    return switch (this) {
      case LOGBACK -> {
        PatternLayout layout = new PatternLayout();
        layout.setContext(context);
        layout.setPattern("%d{yyyy-MM-dd HH:mm:ss.SSS} %-5level [%thread] %logger - %msg%n");
        layout.start();
        yield event -> layout.doLayout(ofLogback(event, context));
      }
      case LOGBACK_JSON ->
          event -> new String(new JsonEncoder().encode(ofLogback(event, context)), UTF_8);
      case LOG4J -> {
        var layout =
            org.apache.logging.log4j.core.layout.PatternLayout.newBuilder()
                .setConfiguration(new DefaultConfiguration())
                .setPattern("%d{ISO8601_OFFSET_DATE_TIME_HHCMM} [%t] %-5p %c: %m%n")
                .build();
        yield event -> layout.toSerializable(ofLog4j(event));
      }
      case JUL -> event -> new SimpleFormatter().format(ofJul(event));
    };
  }

  private static LoggingEvent ofLogback(Event event, LoggerContext context) {
    LoggingEvent made =
        new LoggingEvent(
            "",
            context.getLogger(event.logger),
            ch.qos.logback.classic.Level.toLevel(event.level.name()),
            event.message,
            event.thrown,
            null);
    made.setInstant(event.time);
    made.setMDCPropertyMap(Map.of());
    return made;
  }

  private static Log4jLogEvent ofLog4j(Event event) {
    MutableInstant time = new MutableInstant();
    time.initFromEpochMilli(event.time.toEpochMilli(), 0);
    return Log4jLogEvent.newBuilder()
        .setInstant(time)
        .setLevel(org.apache.logging.log4j.Level.valueOf(event.level.name()))
        .setLoggerName(event.logger)
        .setMessage(new SimpleMessage(event.message))
        .setThrown(event.thrown)
        .build();
  }

  private static LogRecord ofJul(Event event) {
    String level =
        switch (event.level) {
          case ERROR -> "SEVERE";
          case WARN -> "WARNING";
          default -> "INFO";
        };
    LogRecord record = new LogRecord(java.util.logging.Level.parse(level), event.message);
    record.setInstant(event.time);
    record.setSourceClassName(event.logger);
    record.setSourceMethodName("run");
    record.setThrown(event.thrown);
    return record;
  }
}
