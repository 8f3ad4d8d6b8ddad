package dev.logcensus.log4j2;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.appender.FinalFields;
import dev.logcensus.internal.appender.MakerSlot;
import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.readers.CountingDestination;
import dev.logcensus.internal.readers.Log4jOutputs;
import dev.logcensus.internal.readers.Log4jReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.text.TextSize;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.nio.charset.Charset;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.logging.log4j.core.Appender;
import org.apache.logging.log4j.core.Layout;
import org.apache.logging.log4j.core.LogEvent;
import org.apache.logging.log4j.core.StringLayout;
import org.apache.logging.log4j.core.appender.AbstractAppender;
import org.apache.logging.log4j.core.appender.AbstractWriterAppender;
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
  protected Outlets findOutlets() {
    return Log4jOutputs.of(configuration);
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

  @Override
  protected @Nullable Slot slotOf(Object appender, Destination destination) {
    if (appender instanceof RoutingAppender router) {
      return new MakerSlot(
          router,
          RoutingAppender.class,
          "createdAppenders",
          routeMaps,
          (key, replaced) -> adopt(() -> behind(router.getAppenders().get(key), destination)));
    }
    if (!(appender instanceof AbstractAppender writer)) {
      return null;
    }
    // A Writer does not tell its encoding.
    Charset charset =
        writer.getLayout() instanceof StringLayout layout
                && !(writer instanceof AbstractWriterAppender)
            ? Objects.requireNonNullElse(layout.getCharset(), UTF_8)
            : UTF_8;
    return FinalFields.mayBeSet()
        ? new LayoutSlot(writer, destination, charset)
        : LastPartSlots.of(
            writer.getLayout(),
            (event, text, more) ->
                wrote(event, destination, text, TextSize.in(charset, text) + more));
  }

  private static List<Outlet> behind(@Nullable AppenderControl route, Destination destination) {
    return route == null ? List.of() : Log4jOutputs.behind(route.getAppender(), destination.name);
  }

  /**
   * An appender's layout. {@link PatternLayout} is final, and applications cast to it, so it stays
   * in place and the serializer inside it is wrapped instead.
   */
  private final class LayoutSlot implements Slot {
    private final Object owner;
    private final Destination destination;
    private final Charset charset;

    LayoutSlot(Appender appender, Destination destination, Charset charset) {
      this.owner = appender.getLayout() instanceof PatternLayout layout ? layout : appender;
      this.destination = destination;
      this.charset = charset;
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
    public @Nullable Object wrap(Object original) throws ReflectiveOperationException {
      return proxies.wrap(
          original,
          this::made,
          (event, stream) ->
              encode((Layout<?>) original, (LogEvent) event, (ByteBufferDestination) stream));
    }

    private Field field() throws ReflectiveOperationException {
      return owner instanceof PatternLayout
          ? FinalFields.open(PatternLayout.class, "eventSerializer")
          : FinalFields.open(AbstractAppender.class, "layout");
    }

    private void made(Object event, @Nullable Object result) {
      long bytes = TextSize.ofWritten(charset, result);
      if (event instanceof LogEvent logged && bytes > 0) {
        wrote(logged, destination, result, bytes);
      }
    }

    private void encode(Layout<?> layout, LogEvent event, ByteBufferDestination stream) {
      CountingDestination counting = CountingDestination.open(stream, needsText(event));
      layout.encode(event, counting);
      wrote(event, destination, counting.copied(), counting.close());
    }
  }
}
