package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Reload4jReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.threads.Preload;
import java.util.Enumeration;
import java.util.function.Consumer;
import org.apache.log4j.Category;
import org.apache.log4j.Level;
import org.apache.log4j.WriterAppender;
import org.apache.log4j.spi.AppenderAttachable;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;

/** Counts reload4j's events. */
public final class Reload4jHook extends EventHook<Category, LoggingEvent> {
  public Reload4jHook() {
    super(Framework.RELOAD4J);
    Preload.classes(Reload4jReader.class);
  }

  @Override
  EventReader<LoggingEvent> reader(Category logger, LoggingEvent event) {
    return Reload4jReader.INSTANCE;
  }

  @Override
  Consumer<String> logOf(Category logger, LoggingEvent event) {
    Level level = event.getLevel();
    return line -> logger.log(level, line);
  }

  @Override
  Sizing findSizing(Category logger) {
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (Category link = logger; link != null; link = link.getParent()) {
      sizing = sizing.and(sizingOf(link));
    }
    return sizing;
  }

  private static Sizing sizingOf(AppenderAttachable holder) {
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (Enumeration<?> all = holder.getAllAppenders(); all != null && all.hasMoreElements(); ) {
      Object appender = all.nextElement();
      if (appender instanceof AppenderAttachable wrapper) {
        sizing = sizing.and(sizingOf(wrapper));
      } else if (!(appender instanceof NullAppender)) {
        sizing = sizing.and(appender instanceof WriterAppender ? Sizing.WRITTEN : Sizing.MESSAGE);
      }
    }
    return sizing;
  }
}
