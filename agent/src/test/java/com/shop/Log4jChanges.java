package com.shop;

import java.util.concurrent.Callable;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.config.Property;

/** Changes Log4j's configuration in code. The constructors take a logger's name. */
public final class Log4jChanges {
  private Log4jChanges() {}

  public record RemoveFilters(String name) implements Callable<Object> {
    @Override
    public Object call() {
      configOf(name).removeFilter(configOf(name).getFilter());
      LoggerContext.getContext(false).updateLoggers();
      return "done";
    }
  }

  /** Adds an appender that prints on which thread each notice of a limit is written. */
  public record ShowThreads(String name) implements Callable<Object> {
    @Override
    public Object call() {
      var appender =
          new AbstractAppender("threads", null, null, true, Property.EMPTY_ARRAY) {
            @Override
            public void append(LogEvent event) {
              if (event.getMessage().getFormattedMessage().startsWith("logcensus limit")) {
                System.out.println("OUT notice on " + Thread.currentThread().getName());
              }
            }
          };
      appender.start();
      configOf(name).addAppender(appender, null, null);
      return "done";
    }
  }

  private static LoggerConfig configOf(String name) {
    return LoggerContext.getContext(false).getConfiguration().getLoggerConfig(name);
  }
}
