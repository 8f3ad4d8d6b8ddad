package dev.logcensus.log4j2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.appender.FinalFields;
import dev.logcensus.internal.appender.MakerSlot;
import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Sizing;
import dev.logcensus.internal.text.TextSize;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.AbstractOutputStreamAppender;
import org.apache.logging.log4j.core.appender.routing.RoutingAppender;
import org.apache.logging.log4j.core.config.AppenderControl;
import org.apache.logging.log4j.core.config.Configuration;
import org.apache.logging.log4j.core.layout.ByteBufferDestination;
import org.apache.logging.log4j.core.layout.PatternLayout;
import org.jspecify.annotations.Nullable;

/**
 * Measures the bytes that the layouts of a Log4j 2 configuration produce. Log4j has no setter for a
 * layout, so the wrappers are put into fields by reflection.
 */
final class Log4jMeter extends OutputMeter<LogEvent> {
  private final ObservingProxy proxies =
      new ObservingProxy(Set.of("toByteArray", "toSerializable"), Log4jMeter::isEncode);

  private final ObservingProxy routeMaps = new ObservingProxy(Set.of("put"));
  private final Configuration configuration;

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
    List<Slot> slots = new ArrayList<>();
    Sizing sizing = Sizing.FORMATTED_MESSAGE;
    for (Appender appender : all) {
      sizing =
          sizing.and(
              appender instanceof RoutingAppender
                  ? Sizing.WRITTEN
                  : Log4jOutputs.sizingOf(appender));
      slots.addAll(slotsOf(appender));
    }
    return new Outputs(slots, sizing);
  }

  /** The thread of the asynchronous loggers calls all their appenders, the census among them. */
  @Override
  protected boolean isCountingThread(LogEvent event) {
    return Log4jReader.INSTANCE.isFromThisThread(event)
        || Thread.currentThread().getName().contains("-AsyncLogger");
  }

  /** Whether it is {@link Layout#encode}, and not some other method of that name. */
  private static boolean isEncode(Method method) {
    Class<?>[] parameters = method.getParameterTypes();
    return method.getName().equals("encode")
        && method.getReturnType() == void.class
        && parameters.length == 2
        && (parameters[0] == LogEvent.class || parameters[0] == Object.class)
        && parameters[1] == ByteBufferDestination.class;
  }

  private List<Slot> slotsOf(Appender appender) {
    if (!(appender instanceof RoutingAppender router)) {
      return Log4jOutputs.writesText(appender) ? List.of(new LayoutSlot(appender)) : List.of();
    }
    List<Slot> slots = new ArrayList<>();
    slots.add(
        new MakerSlot(
            router,
            router.getName(),
            RoutingAppender.class,
            "createdAppenders",
            routeMaps,
            (key, replaced) -> adopt(() -> slotsOfRoute(router.getAppenders().get(key)))));
    router.getAppenders().values().forEach(route -> slots.addAll(slotsOfRoute(route)));
    return slots;
  }

  private List<Slot> slotsOfRoute(@Nullable AppenderControl route) {
    return route == null ? List.of() : slotsOf(route.getAppender());
  }

  /**
   * An appender's layout. {@link PatternLayout} is final, and applications cast to it, so it stays
   * in place and the serializer inside it is wrapped instead.
   */
  private final class LayoutSlot implements Slot {
    private final Appender appender;
    private final Object owner;

    /** UTF-8 for an appender that has a {@code Writer}, which does not tell its encoding. */
    private final Charset charset;

    LayoutSlot(Appender appender) {
      this.appender = appender;
      this.owner = appender.getLayout() instanceof PatternLayout layout ? layout : appender;
      this.charset =
          owner instanceof PatternLayout layout && appender instanceof AbstractOutputStreamAppender
              ? layout.getCharset()
              : UTF_8;
    }

    @Override
    public Object owner() {
      return owner;
    }

    @Override
    public String name() {
      return appender.getName();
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
      return owner instanceof PatternLayout
          ? FinalFields.open(PatternLayout.class, "eventSerializer")
          : FinalFields.open(AbstractAppender.class, "layout");
    }

    private void made(Object event, @Nullable Object result) {
      long bytes =
          result instanceof CharSequence text
              ? TextSize.in(charset, text)
              : result instanceof byte[] array ? array.length : 0;
      if (event instanceof LogEvent logged) {
        wrote(logged, this, bytes > 0 ? result : null, bytes);
      }
    }

    private void encode(Layout<?> layout, LogEvent event, ByteBufferDestination stream) {
      CountingDestination counting = CountingDestination.open(stream, TAILS.isActive());
      layout.encode(event, counting);
      wrote(event, this, counting.copied(), counting.close());
    }
  }
}
