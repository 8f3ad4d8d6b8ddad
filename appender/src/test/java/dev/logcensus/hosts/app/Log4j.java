package dev.logcensus.hosts.app;

import static dev.logcensus.hosts.app.Framework.each;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.Logger;
import org.apache.logging.log4j.ThreadContext;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.xml.XmlConfiguration;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.message.SimpleMessage;

final class Log4j implements Framework {
  private static final String ROOT = Boolean.getBoolean("app.asyncRoot") ? "AsyncRoot" : "Root";

  final LoggerContext context = (LoggerContext) LogManager.getContext(false);

  @Override
  public void configure(Setup setup) {
    configure(
        each(setup.censuses, Log4j::census)
            + each(setup.files, Log4j::file)
            + each(setup.asyncs, Log4j::async),
        references(setup.root),
        each(setup.loggers, Log4j::loggerXml));
  }

  void configure(String appenders, String inRoot, String loggers) {
    String xml =
        """
        <Configuration status='warn'>
          <Appenders>%s</Appenders><Loggers><%s level='info'>%s</%s>%s</Loggers></Configuration>
        """
            .formatted(appenders, ROOT, inRoot, ROOT, loggers);
    try {
      ConfigurationSource source =
          new ConfigurationSource(new ByteArrayInputStream(xml.getBytes(UTF_8)));
      context.reconfigure(new XmlConfiguration(context, source));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Override
  public Log logger(String name) {
    Logger logger = context.getLogger(name);
    return (ours, format, arguments) -> {
      Level level = Level.getLevel(ours.name());
      if (arguments.length == 0) {
        logger.log(level, format);
      } else if (arguments[0] instanceof Throwable thrown) {
        logger.log(level, format, thrown);
      } else {
        logger.log(level, format, arguments);
      }
    };
  }

  @Override
  public boolean isErrorEnabled(String logger) {
    return context.getLogger(logger).isErrorEnabled();
  }

  @Override
  public void context(String key, String value) {
    if (value == null) {
      ThreadContext.remove(key);
    } else {
      ThreadContext.put(key, value);
    }
  }

  @Override
  public void addNonAdditive(String logger) {
    context.getConfiguration().addLogger(logger, new LoggerConfig(logger, Level.INFO, false));
    context.updateLoggers();
  }

  @Override
  public void clearAdditivity(String logger) {
    context.getConfiguration().getLoggerConfig(logger).setAdditive(false);
  }

  @Override
  public void logAs(String logger, String message) {
    context
        .getConfiguration()
        .getRootLogger()
        .log(
            Log4jLogEvent.newBuilder()
                .setLoggerName(logger)
                .setLevel(Level.INFO)
                .setMessage(new SimpleMessage(message))
                .build());
  }

  @Override
  public void stop() {
    LogManager.shutdown();
  }

  private static String census(Setup.Census census) {
    return "<Census name='%s' %s>%s</Census>"
        .formatted(
            census.name(),
            census.rules() == null ? "" : "rules='" + census.rules() + "'",
            census.threshold() == null
                ? ""
                : "<ThresholdFilter level='" + census.threshold() + "'/>");
  }

  static String file(Setup.File file) {
    return """
    <File name='%s' fileName='%s'><PatternLayout pattern='%%m%%n%s' charset='UTF-8'/></File>
    """
        .formatted(file.name(), file.path(), file.trace());
  }

  private static String async(Setup.Async async) {
    return "<Async name='%s'>%s</Async>"
        .formatted(async.name(), references(List.of(async.target())));
  }

  private static String loggerXml(Setup.Logger logger) {
    return "<Logger name='%s' level='info' additivity='%s'>%s</Logger>"
        .formatted(logger.name(), logger.additive(), references(logger.appenders()));
  }

  private static String references(List<String> names) {
    return each(names, name -> "<AppenderRef ref='" + name + "'/>");
  }
}
