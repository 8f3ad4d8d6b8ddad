package com.shop;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.Context;
import ch.qos.logback.core.joran.spi.JoranException;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.ConfigurationSource;
import org.apache.logging.log4j.core.config.xml.XmlConfiguration;

/** Configures a framework at level INFO, with the census appender if {@code shop.census} is set. */
final class Configs {
  private static final boolean HAS_CENSUS = Boolean.getBoolean("shop.census");

  private Configs() {}

  static final class Logback {
    private Logback() {}

    static void use(Context context, String content) throws JoranException {
      String census =
          """
          <appender name='census' class='dev.logcensus.logback.CensusAppender'/>
          <root><appender-ref ref='census'/></root>""";
      String xml =
          "<configuration><root level='INFO'/>%s%s</configuration>"
              .formatted(content, HAS_CENSUS ? census : "");
      JoranConfigurator configurator = new JoranConfigurator();
      configurator.setContext(context);
      configurator.doConfigure(new ByteArrayInputStream(xml.getBytes(UTF_8)));
    }
  }

  static final class Log4j {
    private Log4j() {}

    /** {@code root} is {@code Root} or {@code AsyncRoot}. */
    static void use(
        LoggerContext context, String appenders, String root, String inRoot, String loggers)
        throws IOException {
      String xml =
          """
          <Configuration shutdownHook='disable'><Appenders>%s</Appenders>
          <Loggers><%s level='info'>%s</%2$s>%s</Loggers></Configuration>"""
              .formatted(
                  appenders + (HAS_CENSUS ? "<Census name='census'/>" : ""),
                  root,
                  inRoot + (HAS_CENSUS ? "<AppenderRef ref='census'/>" : ""),
                  loggers);
      context.setConfiguration(
          new XmlConfiguration(
              context, new ConfigurationSource(new ByteArrayInputStream(xml.getBytes(UTF_8)))));
    }
  }
}
