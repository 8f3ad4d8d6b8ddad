package dev.logcensus.hosts.app;

import static dev.logcensus.hosts.app.Framework.each;
import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.classic.spi.LoggingEvent;
import ch.qos.logback.core.joran.spi.JoranException;
import java.io.ByteArrayInputStream;
import java.util.List;
import java.util.regex.Matcher;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

final class Logback implements Framework {
  final LoggerContext context = (LoggerContext) LoggerFactory.getILoggerFactory();

  @Override
  public void configure(Setup setup) {
    configure(xml(setup));
  }

  /** With further appenders, which the setup's loggers may name. */
  void configure(Setup setup, String appenders) {
    configure(xml(setup).replaceFirst("(?=<appender )", Matcher.quoteReplacement(appenders)));
  }

  private void configure(String xml) {
    context.reset();
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context);
    try {
      configurator.doConfigure(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    } catch (JoranException e) {
      throw new IllegalStateException(e);
    }
  }

  @Override
  public Log logger(String name) {
    Logger logger = context.getLogger(name);
    return (level, format, arguments) -> {
      Object[] given = arguments.length == 0 ? null : arguments;
      switch (level) {
        case TRACE -> logger.trace(format, given);
        case DEBUG -> logger.debug(format, given);
        case INFO -> logger.info(format, given);
        case WARN -> logger.warn(format, given);
        case ERROR -> logger.error(format, given);
      }
    };
  }

  @Override
  public boolean isErrorEnabled(String logger) {
    return context.getLogger(logger).isErrorEnabled();
  }

  @Override
  public void context(String key, String value) {
    MDC.put(key, value);
  }

  @Override
  public void addNonAdditive(String logger) {
    context.getLogger(logger).setLevel(Level.INFO);
    clearAdditivity(logger);
  }

  @Override
  public void clearAdditivity(String logger) {
    context.getLogger(logger).setAdditive(false);
  }

  @Override
  public void logAs(String logger, String message) {
    Logger root = context.getLogger(Logger.ROOT_LOGGER_NAME);
    LoggingEvent event = new LoggingEvent("", root, Level.INFO, message, null, null);
    event.setLoggerName(logger);
    root.callAppenders(event);
  }

  @Override
  public void stop() {
    context.stop();
  }

  static String xml(Setup setup) {
    return "<configuration packagingData='%s'>".formatted(setup.packagingData)
        + each(setup.censuses, Logback::census)
        + each(setup.files, Logback::file)
        + each(setup.asyncs, Logback::async)
        + "<root level='INFO'>%s</root>".formatted(references(setup.root))
        + each(setup.loggers, Logback::loggerXml)
        + "</configuration>";
  }

  private static String census(Setup.Census census) {
    String filter =
        "<filter class='ch.qos.logback.classic.filter.ThresholdFilter'><level>%s</level></filter>"
            .formatted(census.threshold());
    return "<appender name='%s' class='dev.logcensus.logback.CensusAppender'>%s%s</appender>"
        .formatted(
            census.name(),
            census.rules() == null ? "" : "<rules>" + census.rules() + "</rules>",
            census.threshold() == null ? "" : filter);
  }

  static String file(Setup.File file) {
    return """
    <appender name='%s' class='ch.qos.logback.core.FileAppender'><file>%s</file>
      <encoder><pattern>%%m%%n%s</pattern><charset>UTF-8</charset></encoder></appender>
    """
        .formatted(file.name(), file.path(), file.trace());
  }

  private static String async(Setup.Async async) {
    return """
    <appender name='%s' class='ch.qos.logback.classic.AsyncAppender'>
      <discardingThreshold>0</discardingThreshold><maxFlushTime>0</maxFlushTime>%s</appender>
    """
        .formatted(async.name(), references(List.of(async.target())));
  }

  private static String loggerXml(Setup.Logger logger) {
    return "<logger name='%s' additivity='%s'>%s</logger>"
        .formatted(logger.name(), logger.additive(), references(logger.appenders()));
  }

  private static String references(List<String> names) {
    return each(names, name -> "<appender-ref ref='" + name + "'/>");
  }
}
