package com.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.encoder.PatternLayoutEncoder;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.FileAppender;
import ch.qos.logback.core.filter.Filter;
import ch.qos.logback.core.joran.spi.JoranException;
import ch.qos.logback.core.spi.FilterReply;
import java.io.ByteArrayInputStream;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** {@link Sensitive} on Logback. */
public final class SensitiveLogback extends Sensitive {
  private final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();

  public SensitiveLogback(String argument) {
    super(argument);
  }

  /** Masks cards, adds to the MDC, rations one statement and fails on another. */
  public static final class Meddling extends Filter<ILoggingEvent> {
    @Override
    public FilterReply decide(ILoggingEvent event) {
      String logger = event.getLoggerName();
      int calls = count("filter " + logger);
      MDC.put("userId", "user-" + calls % 7);
      if (logger.endsWith("card")) {
        event.getArgumentArray()[0] = "****";
      } else if (logger.endsWith("throwing") && calls % 2 == 0) {
        throw new IllegalStateException("the filter fails");
      }
      boolean denied =
          logger.endsWith("refused") || (logger.endsWith("rationed") && calls % 3 != 0);
      return denied ? FilterReply.DENY : FilterReply.NEUTRAL;
    }
  }

  /** An encoder of the application's own, which numbers its lines and fails on some. */
  public static class Numbering extends PatternLayoutEncoder {
    @Override
    public byte[] encode(ILoggingEvent event) {
      int number = count("encoder " + event.getLoggerName());
      if (number % 5 == 0 && event.getLoggerName().endsWith("throwing")) {
        throw new IllegalStateException("the encoder fails");
      }
      return (new String(super.encode(event), UTF_8) + number + "\n").getBytes(UTF_8);
    }
  }

  @Override
  void configure(String setup) throws JoranException {
    String meddling = "<filter class='%s'/>".formatted(Meddling.class.getName());
    String appenders =
        switch (setup) {
          case "sync" ->
              file("a", setup, meddling, true) + file("b", setup + "-short", THRESHOLD, false);
          case "async" -> file("f", setup, "", true) + async("a", meddling);
          case "mixed" ->
              file("f", setup, "", true)
                  + async("a", meddling)
                  + file("b", setup + "-short", THRESHOLD, false);
          default ->
              """
              <appender name='a' class='ch.qos.logback.classic.sift.SiftingAppender'>%s
                <discriminator><key>tenant</key><defaultValue>routed</defaultValue></discriminator>
                <sift>%s</sift></appender>"""
                  .formatted(meddling, file("f", "${tenant}", "", true));
        };
    String references =
        "<appender-ref ref='a'/>"
            + (appenders.contains("name='b'") ? "<appender-ref ref='b'/>" : "");
    String xml =
        """
        <configuration>%s%s<root level='DEBUG'>%s</root>
        <logger name='%s.apart' additivity='false'>%s</logger></configuration>"""
            .formatted(
                appenders,
                withCensus("", CENSUS),
                withCensus(references, "<appender-ref ref='census'/>"),
                setup,
                references);
    context.reset();
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context);
    configurator.doConfigure(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    info("opening", "Opening the files");
    if (context.getLogger("ROOT").getAppender("a") instanceof FileAppender<?> file) {
      info("sync.cast", "Pattern {}", ((Numbering) file.getEncoder()).getPattern());
    }
  }

  private static final String CENSUS =
      "<appender name='census' class='dev.logcensus.logback.CensusAppender'/>";
  private static final String THRESHOLD =
      "<filter class='ch.qos.logback.classic.filter.ThresholdFilter'><level>INFO</level></filter>";

  private static String async(String name, String filter) {
    return """
        <appender name='%s' class='ch.qos.logback.classic.AsyncAppender'>%s<appender-ref ref='f'/>
        <includeCallerData>true</includeCallerData>
        <discardingThreshold>0</discardingThreshold><maxFlushTime>0</maxFlushTime></appender>"""
        .formatted(name, filter);
  }

  private String file(String name, String file, String filter, boolean isLong) {
    String pattern = isLong ? "@%logger %M %X{userId} %kvp %m%n" : "@%logger%n%nopex";
    return """
        <appender name='%s' class='ch.qos.logback.core.FileAppender'><file>%s.log</file>%s
        <encoder class='%s'><pattern>%s</pattern><charset>UTF-8</charset></encoder></appender>"""
        .formatted(
            name,
            folder + "/" + file,
            filter,
            (isLong ? Numbering.class : PatternLayoutEncoder.class).getName(),
            pattern);
  }

  @Override
  void info(String logger, String format, Object... arguments) {
    context.getLogger(logger).info(format, arguments);
  }

  @Override
  void debug(String logger, String format, Object... arguments) {
    context.getLogger(logger).debug(format, arguments);
  }

  @Override
  void logMore(String prefix, int turn) {
    context.getLogger(prefix + "pairs").atInfo().addKeyValue("body", "x".repeat(2000)).log("Sent");
  }

  @Override
  void flush() {
    Appender<ILoggingEvent> first = context.getLogger("ROOT").getAppender("a");
    first.stop();
  }
}
