package dev.logcensus.programs.truth;

import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.config.plugins.Plugin;
import org.apache.logging.log4j.core.config.plugins.PluginAttribute;
import org.apache.logging.log4j.core.config.plugins.PluginFactory;
import org.apache.logging.log4j.message.Message;

/** Adds Log4j 2's events to the {@link Recording}. */
@Plugin(name = "Recorder", category = "Core", elementType = "appender")
public final class Log4jRecorder extends AbstractAppender {
  private Log4jRecorder(String name) {
    super(name, null, null, true, Property.EMPTY_ARRAY);
  }

  @PluginFactory
  public static Log4jRecorder create(@PluginAttribute("name") String name) {
    return new Log4jRecorder(name);
  }

  @Override
  @SuppressWarnings("deprecation") // Nothing else gives the format of a recycled message.
  public void append(LogEvent event) {
    Message message = event.getMessage();
    String text = message.getFormattedMessage();
    String format = message.getFormat();
    Throwable thrown = event.getThrown();
    Recording.add(
        event.getLoggerName(),
        event.getLevel().name(),
        format == null ? text : format,
        message.getParameters(),
        text,
        thrown == null ? null : thrown.getClass().getName());
  }
}
