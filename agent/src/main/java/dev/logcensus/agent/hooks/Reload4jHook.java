package dev.logcensus.agent.hooks;

import dev.logcensus.agent.weave.Framework;
import dev.logcensus.internal.destination.OpenTelemetryAgent;
import dev.logcensus.internal.readers.EventReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.readers.Reload4jReader;
import dev.logcensus.internal.threads.Preload;
import java.util.ArrayList;
import java.util.Enumeration;
import java.util.List;
import java.util.function.Consumer;
import org.apache.log4j.Appender;
import org.apache.log4j.AppenderSkeleton;
import org.apache.log4j.Category;
import org.apache.log4j.Level;
import org.apache.log4j.Priority;
import org.apache.log4j.WriterAppender;
import org.apache.log4j.spi.AppenderAttachable;
import org.apache.log4j.spi.LoggingEvent;
import org.apache.log4j.varia.NullAppender;
import org.jspecify.annotations.Nullable;

/** Counts reload4j's events. */
public final class Reload4jHook extends EventHook<Category, LoggingEvent> {
  private static final OpenTelemetryAgent.Instrumentation INSTRUMENTATION =
      OpenTelemetryAgent.Instrumentation.LOG4J;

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

  /** OpenTelemetry's agent takes a call in {@code forcedLog}, before it is made an event. */
  @Override
  public @Nullable Object limitCall(
      Object logger,
      @Nullable Object caller,
      @Nullable Object level,
      @Nullable Object message,
      @Nullable Object thrown,
      @Nullable Object fifth,
      @Nullable Object sixth) {
    if (!OpenTelemetryAgent.exports(INSTRUMENTATION)) {
      return null;
    }
    Category category = (Category) logger;
    LoggingEvent event =
        new LoggingEvent((String) caller, category, (Priority) level, message, (Throwable) thrown);
    Reload4jReader reader = Reload4jReader.INSTANCE;
    LoggingEvent passed = limitAtEntry(reader, category, event);
    if (passed == null) {
      return true;
    }
    return reader.isTraceOmitted(passed) ? reader.attached(passed) : null;
  }

  @Override
  Outlets findOutlets(Category logger) {
    List<Outlet> outlets = new ArrayList<>();
    int levels = Outlet.ALL_LEVELS;
    for (Category link = logger; link != null; link = link.getParent()) {
      addAll(link, levels, 0, outlets);
      levels = link.getAdditivity() ? levels : 0;
    }
    return new Outlets(outlets, List.of(), INSTRUMENTATION);
  }

  private static void addAll(AppenderAttachable holder, int reaching, int depth, List<Outlet> to) {
    for (Enumeration<?> all = holder.getAllAppenders(); all != null && all.hasMoreElements(); ) {
      Appender appender = (Appender) all.nextElement();
      int levels = reaching & levelsOf(appender);
      if (appender instanceof AppenderAttachable wrapper) {
        if (depth < Outlet.MOST_WRAPPERS) {
          addAll(wrapper, levels, depth + 1, to);
        }
      } else if (!(appender instanceof NullAppender)) {
        String name = Outlet.nameOf(appender, appender.getName());
        boolean hasLayout = appender.getLayout() != null;
        to.add(
            new Outlet(
                appender,
                name,
                "",
                levels,
                hasLayout,
                Outlet.isWriter(appender, List.of(WriterAppender.class.getName()))));
      }
    }
  }

  private static int levelsOf(Appender appender) {
    return appender instanceof AppenderSkeleton usual
        ? Outlet.levels(level -> usual.isAsSevereAsThreshold(Level.toLevel(level.name())))
        : Outlet.ALL_LEVELS;
  }
}
