package dev.logcensus.log4j2;

import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.readers.EventGate;
import dev.logcensus.internal.readers.Log4jGate;
import dev.logcensus.internal.readers.Log4jReader;
import java.util.function.BiFunction;
import java.util.function.Consumer;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.LoggerConfig;
import org.apache.logging.log4j.core.filter.AbstractFilter;

/**
 * A Log4j filter that denies the finished events of one logger that a rate limit suppresses. It
 * catches what {@link LimitCallFilter} cannot see: messages from lambdas and objects, some fluent
 * calls, and the calls that facades pass to SLF4J.
 */
final class LimitEventFilter extends AbstractFilter {
  private static final Limiter LIMITER = Census.get().engine().limiter();

  private final Configuration configuration;
  private final LoggerConfig logger;
  private final BiFunction<LoggerConfig, LogEvent, Consumer<String>> logs = this::logOf;

  LimitEventFilter(Configuration configuration, LoggerConfig logger) {
    this.configuration = configuration;
    this.logger = logger;
  }

  @Override
  public Result filter(LogEvent event) {
    String name = event.getLoggerName();
    // The events of child loggers come here too, after their own appenders have had them.
    return LimitCallFilter.resultOf(
        name != null
            && LIMITER.covers(name, Log4jReader.level(event.getLevel().intLevel()))
            && logger.equals(configuration.getLoggerConfig(name))
            && EventGate.suppresses(LIMITER, Log4jReader.INSTANCE, logger, event, logs));
  }

  /** A logger outlasts its configuration, so it is preferred where there is a context to ask. */
  private Consumer<String> logOf(LoggerConfig config, LogEvent event) {
    LoggerContext context = configuration.getLoggerContext();
    return context == null
        ? Log4jGate.logOf(config, event)
        : Log4jGate.logOf(
            context.getLogger(event.getLoggerName()), event.getLevel(), event.getMarker());
  }
}
