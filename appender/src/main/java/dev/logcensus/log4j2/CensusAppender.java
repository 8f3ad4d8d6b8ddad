package dev.logcensus.log4j2;

import dev.logcensus.internal.appender.AppenderRegistration;
import dev.logcensus.internal.appender.LoggerCoverage;
import dev.logcensus.internal.lifecycle.Census;
import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.threads.Preload;
import java.beans.PropertyChangeListener;
import java.util.Arrays;
import java.util.concurrent.TimeUnit;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Core;
import org.apache.logging.log4j.core.Filter;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.config.Property;
import org.apache.logging.log4j.core.config.plugins.Plugin;
import org.apache.logging.log4j.core.config.plugins.PluginAttribute;
import org.apache.logging.log4j.core.config.plugins.PluginConfiguration;
import org.apache.logging.log4j.core.config.plugins.PluginElement;
import org.apache.logging.log4j.core.config.plugins.PluginFactory;
import org.jspecify.annotations.Nullable;

/**
 * Counts Log4j 2's events. Attach it to the root logger:
 *
 * <pre>{@code
 * <Census name="census"/>
 * }</pre>
 */
@Plugin(name = "Census", category = Core.CATEGORY_NAME, elementType = Appender.ELEMENT_TYPE)
public final class CensusAppender extends AbstractAppender {

  private static final String COMPONENT = LoggerCoverage.class.getName();

  /** Log4j 3 loads this plugin too, but lacks much that it uses, such as this method. */
  private static final boolean IS_LOG4J_2 =
      Arrays.stream(LoggerContext.class.getMethods())
          .anyMatch(method -> method.getName().equals("addPropertyChangeListener"));

  private final @Nullable String rules;

  private final Configuration configuration;
  private final @Nullable LoggerContext context;
  private final LoggerCoverage<?, LogEvent> coverage;
  private final PropertyChangeListener onUpdateLoggers;
  private @Nullable AppenderRegistration registration;

  private CensusAppender(
      String name, @Nullable String rules, @Nullable Filter filter, Configuration configuration) {
    super(name, filter, null, true, Property.EMPTY_ARRAY);
    this.rules = rules;

    this.configuration = configuration;
    this.context = configuration.getLoggerContext();
    // The configuration keeps only the first component of a name, so all its census appenders share
    // one.
    configuration.addComponent(
        COMPONENT,
        new LoggerCoverage<>(new Log4jTree(configuration), new Log4jMeter(configuration)));
    this.coverage = configuration.getComponent(COMPONENT);
    this.onUpdateLoggers = change -> loggersUpdated();
  }

  /**
   * Log4j calls this for a {@code <Census>} element.
   *
   * @param rules the rules file: a path, or the name of a class path resource. Optional
   */
  @PluginFactory
  public static CensusAppender create(
      @PluginAttribute(value = "name", defaultString = "census") String name,
      @PluginAttribute("rules") @Nullable String rules,
      @PluginElement("Filter") @Nullable Filter filter,
      @PluginConfiguration Configuration configuration) {
    return new CensusAppender(name, rules, filter, configuration);
  }

  @Override
  public synchronized void start() {
    super.start();
    if (registration != null) {
      return;
    }
    if (!IS_LOG4J_2) {
      LOGGER.error("The logcensus appender needs Log4j 2, and counts nothing under Log4j 3.");
      return;
    }
    try {
      Preload.classes(CountingDestination.class);
      Log4jReader.preload();
      registration = AppenderRegistration.join(rules, coverage::poll, LOGGER::error);
      coverage.meter().open();
      // The loggers are set up by now, and not yet in use.
      coverage.update();
      if (context != null) {
        context.addPropertyChangeListener(onUpdateLoggers);
      }
    } catch (RuntimeException | Error e) {
      LOGGER.error("logcensus could not start", e);
    }
  }

  @Override
  public synchronized boolean stop(long timeout, TimeUnit unit) {
    if (registration != null) {
      if (context != null) {
        context.removePropertyChangeListener(onUpdateLoggers);
      }
      registration.leave();
      registration = null;
      coverage.close();
      // A reconfiguration starts the new appender first, so having no user now means that logging
      // has ended.
      Census.get().stopIfUnused();
    }
    return super.stop(timeout, unit);
  }

  @Override
  public void append(LogEvent event) {
    if (IS_LOG4J_2 && !coverage.appendersStandBack()) {
      coverage.meter().count(event);
    }
  }

  private void loggersUpdated() {
    // A context that stops updates its loggers first, and closes its appenders next.
    if (context != null && context.isStopping()) {
      LimitFilters.whileStopping(
          context, configuration, Census.get().engine().control()::writeTotals);
    }
    coverage.update();
  }
}
