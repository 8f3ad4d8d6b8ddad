package dev.logcensus.log4j2;

import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.text.TextSize;
import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.layout.ByteBufferDestination;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.jspecify.annotations.Nullable;

/**
 * Measures the bytes that the layouts of a Log4j 2 configuration produce. Log4j has no setter for a
 * layout, so the wrappers are put into fields by reflection.
 */
final class Log4jMeter extends OutputMeter<LogEvent> {
  /**
   * From Java 26 on, the JVM prints a warning when a final field is set, unless it was told not to.
   */
  private static final boolean MAY_SET_FINAL_FIELDS =
      Runtime.version().feature() < 26
          || ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
              .anyMatch(
                  Set.of(
                          "--enable-final-field-mutation=ALL-UNNAMED",
                          "--illegal-final-field-mutation=allow")
                      ::contains);

  private final ObservingProxy proxies =
      new ObservingProxy(Set.of("encode", "toByteArray", "toSerializable"));

  private final Configuration configuration;
  private volatile List<RoutingAppender> routers = List.of();
  private volatile int routedAppenders;

  Log4jMeter(Configuration configuration) {
    super(Log4jReader.INSTANCE, Log4jReader.INSTANCE);
    this.configuration = configuration;
  }

  @Override
  protected Outputs findOutputs() {
    Set<Appender> all = new HashSet<>(configuration.getAppenders().values());
    // An appender that code adds to a logger need not be known to the configuration.
    all.addAll(configuration.getRootLogger().getAppenders().values());
    configuration
        .getLoggers()
        .values()
        .forEach(logger -> all.addAll(logger.getAppenders().values()));
    routers =
        all.stream()
            .filter(RoutingAppender.class::isInstance)
            .map(RoutingAppender.class::cast)
            .toList();
    routedAppenders = countRouted();
    routers.forEach(
        router -> router.getAppenders().values().forEach(routed -> all.add(routed.getAppender())));

    List<Slot> slots = new ArrayList<>();
    Sizing sizing = routers.isEmpty() ? Sizing.FORMATTED_MESSAGE : Sizing.WRITTEN;
    for (Appender appender : all) {
      sizing = sizing.and(Log4jOutputs.sizingOf(appender));
      if (Log4jOutputs.writesText(appender)) {
        slots.add(new LayoutSlot(appender));
      }
    }
    return new Outputs(slots, sizing, !routers.isEmpty());
  }

  @Override
  protected boolean hasNewOutputs() {
    return countRouted() != routedAppenders;
  }

  /** The thread of the asynchronous loggers calls all their appenders, the census among them. */
  @Override
  protected boolean isCountingThread(LogEvent event) {
    return Log4jReader.INSTANCE.isFromThisThread(event)
        || Thread.currentThread().getName().contains("-AsyncLogger");
  }

  private int countRouted() {
    int count = 0;
    List<RoutingAppender> current = routers;
    for (int i = 0; i < current.size(); i++) {
      count += current.get(i).getAppenders().size();
    }
    return count;
  }

  /**
   * An appender's layout. {@link PatternLayout} is final, and applications cast to it, so it stays
   * in place and the serializer inside it is wrapped instead.
   */
  private final class LayoutSlot implements Slot {
    private final Appender appender;
    private final Object owner;

    LayoutSlot(Appender appender) {
      this.appender = appender;
      this.owner = appender.getLayout() instanceof PatternLayout layout ? layout : appender;
    }

    @Override
    public Object owner() {
      return owner;
    }

    @Override
    public @Nullable Object get() throws ReflectiveOperationException {
      return field().get(owner);
    }

    @Override
    public void set(Object value) throws ReflectiveOperationException {
      field().set(owner, value);
    }

    @Override
    public Object wrap(Object original) throws ReflectiveOperationException {
      return proxies.wrap(
          original,
          this::made,
          (event, destination) ->
              encode((Layout<?>) original, (LogEvent) event, (ByteBufferDestination) destination));
    }

    private Field field() throws ReflectiveOperationException {
      if (!MAY_SET_FINAL_FIELDS) {
        throw new IllegalAccessException("this JVM warns when a final field is set");
      }
      Field field =
          owner instanceof PatternLayout
              ? PatternLayout.class.getDeclaredField("eventSerializer")
              : AbstractAppender.class.getDeclaredField("layout");
      field.setAccessible(true);
      return field;
    }

    private void made(Object event, @Nullable Object result) {
      long bytes =
          result instanceof CharSequence text
              ? TextSize.utf8(text)
              : result instanceof byte[] array ? array.length : 0;
      if (event instanceof LogEvent logged) {
        wrote(logged, this, appender.getName(), bytes > 0 ? result : null, bytes);
      }
    }

    private void encode(Layout<?> layout, LogEvent event, ByteBufferDestination stream) {
      CountingDestination counting = CountingDestination.open(stream, TAILS.isActive());
      layout.encode(event, counting);
      wrote(event, this, appender.getName(), counting.copied(), counting.close());
    }
  }
}
