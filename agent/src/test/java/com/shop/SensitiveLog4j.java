package com.shop;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.LogManager;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.FileAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.xml.XmlConfiguration;
import org.apache.logging.log4j.core.filter.AbstractFilter;
import org.apache.logging.log4j.core.impl.Log4jLogEvent;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.apache.logging.log4j.message.SimpleMessage;

/** {@link Sensitive} on Log4j 2. */
public final class SensitiveLog4j extends Sensitive {
  private static final String PATTERN =
      "<PatternLayout charset='UTF-8' pattern='@%c  %X{userId} %m%n%ex'/>";
  private static final String SHORT =
      "<PatternLayout alwaysWriteExceptions='false' pattern='@%c%n'/>";
  private static final String INFO = "<ThresholdFilter level='INFO'/>";

  private final LoggerContext context = (LoggerContext) LogManager.getContext(false);

  public SensitiveLog4j(String argument) {
    super(argument);
  }

  /** Masks cards, rations one statement and fails on another. */
  private static final class Meddling extends AbstractFilter {
    @Override
    public Result filter(LogEvent event) {
      String logger = event.getLoggerName();
      int calls = count("filter " + logger);
      if (logger.endsWith("card")) {
        event.getMessage().getParameters()[0] = "****";
      } else if (logger.endsWith("throwing") && calls % 2 == 0) {
        throw new IllegalStateException("the filter fails");
      }
      boolean denied =
          logger.endsWith("refused") || (logger.endsWith("rationed") && calls % 3 != 0);
      return denied ? Result.DENY : Result.NEUTRAL;
    }
  }

  @Override
  void configure(String setup) throws IOException {
    String appenders =
        switch (setup) {
          case "sync" ->
              file("f", setup, PATTERN)
                  + "<Rewrite name='a'><AppenderRef ref='f'/><PropertiesRewritePolicy><Property name='userId'>ann</Property></PropertiesRewritePolicy></Rewrite>";
          case "async" ->
              file("f", setup, PATTERN)
                  + "<Async name='a' bufferSize='8192'><AppenderRef ref='f'/></Async>";
          case "mixed" -> file("a", setup, PATTERN);
          default ->
              "<Routing name='a'><Routes pattern='routed'><Route>"
                  + file("f", setup, PATTERN)
                  + "</Route></Routes></Routing>";
        };
    String references = "<AppenderRef ref='a'/><AppenderRef ref='b'/>";
    String root = setup.equals("mixed") ? "AsyncRoot" : "Root";
    String xml =
        """
        <Configuration status='off'><Appenders>%s%s%s</Appenders><Loggers><%s level='debug'>%s</%4$s>
        <Logger name='%s.apart' additivity='false'><AppenderRef ref='c'/></Logger></Loggers></Configuration>"""
            .formatted(
                appenders,
                file("b", setup + "-short", INFO + SHORT) + file("c", setup + "-apart", SHORT),
                withCensus("", "<Census name='census'/>"),
                root,
                withCensus(references, "<AppenderRef ref='census'/>"),
                setup);
    use(xml);
    Configuration configuration = context.getConfiguration();
    configuration.<AbstractAppender>getAppender("a").addFilter(new Meddling());
    info("opening", "Opening the files");
    PatternLayout layout = (PatternLayout) configuration.getAppender("b").getLayout();
    info(setup + ".cast", "Pattern {}", layout.getConversionPattern());
  }

  private void use(String xml) throws IOException {
    context.setConfiguration(
        new XmlConfiguration(
            context, new ConfigurationSource(new ByteArrayInputStream(xml.getBytes(UTF_8)))));
  }

  private String file(String name, String file, String content) {
    return "<File name='%s' fileName='%s.log'>%s</File>"
        .formatted(name, folder + "/" + file, content);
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
    context.getLogger(prefix + "always").always().log("Audit {}", turn);
    if (!context.getClass().getSimpleName().startsWith("Async")) {
      // As Flogger's back end does it.
      context
          .getLogger(prefix + "direct")
          .get()
          .log(
              Log4jLogEvent.newBuilder()
                  .setLoggerName(prefix + "direct")
                  .setLevel(Level.INFO)
                  .setMessage(new SimpleMessage("Made by hand"))
                  .build());
    }
  }

  /** The last event of a setup shows in its file once every thread has handed on all before it. */
  @Override
  void flush() throws IOException, InterruptedException {
    info("closing", "Closing the files");
    String file = ((FileAppender) context.getConfiguration().getAppender("b")).getFileName();
    info(
        Path.of(file).getFileName().toString().replace("-short.log", ".apart.closing"),
        "Closing the files");
    for (String suffix : List.of("-short", "", "-apart")) {
      Path path = Path.of(file.replace("-short", suffix));
      while (!Files.readString(path, ISO_8859_1).contains("closing")) {
        Thread.sleep(10);
      }
    }
  }
}
