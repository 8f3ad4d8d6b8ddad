package dev.logcensus.logback;

import static java.nio.charset.StandardCharsets.UTF_8;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.sift.AppenderTracker;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import dev.logcensus.internal.appender.FinalFields;
import dev.logcensus.internal.appender.HostMethods;
import dev.logcensus.internal.appender.MakerSlot;
import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.destination.Destination;
import dev.logcensus.internal.readers.CopyingStream;
import dev.logcensus.internal.readers.Fields;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Outlets;
import dev.logcensus.internal.text.TextSize;
import java.io.OutputStream;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures the bytes that the encoders and layouts of a Logback context produce. */
final class LogbackMeter extends OutputMeter<ILoggingEvent> {
  private static final String STREAMING_ENCODER = "net.logstash.logback.encoder.StreamingEncoder";

  private final ObservingProxy proxies =
      new ObservingProxy(Set.of("encode", "doLayout"), LogbackMeter::isStreaming);
  private final ObservingProxy factories = new ObservingProxy(Set.of("buildAppender"));
  private final LoggerContext context;

  LogbackMeter(LoggerContext context) {
    super(LogbackReader.AFTER_APPENDERS, LogbackReader.AMONG_APPENDERS);
    this.context = context;
  }

  @Override
  protected Outlets findOutlets() {
    return LogbackOutputs.of(context);
  }

  @Override
  protected boolean isCountingThread(ILoggingEvent event) {
    return LogbackReader.AFTER_APPENDERS.isFromThisThread(event);
  }

  @Override
  protected @Nullable Slot slotOf(Object appender, Destination destination) {
    if (appender instanceof SiftingAppenderBase<?> sifter) {
      AppenderTracker<?> tracker = sifter.getAppenderTracker();
      return tracker == null
          ? null
          : new MakerSlot(
              tracker,
              AppenderTracker.class,
              "appenderFactory",
              factories,
              (loggers, child) -> sifted(child, destination));
    }
    if (appender instanceof OutputStreamAppender) {
      return new EncoderSlot(appender, destination, null);
    }
    Field field = LogbackOutputs.layoutField(appender);
    return field == null ? null : new EncoderSlot(appender, destination, field);
  }

  @SuppressWarnings("unchecked") // what a sifter of these events makes takes these events
  private void sifted(@Nullable Object child, Destination destination) {
    if (child != null) {
      adopt(() -> LogbackOutputs.behind((Appender<ILoggingEvent>) child, destination.name));
    }
  }

  /** Whether it is the method by which Logstash's encoders write an event into a stream. */
  private static boolean isStreaming(Method method) {
    return method.getName().equals("encode")
        && method.getReturnType() == void.class
        && method.getParameterCount() == 2
        && method.getParameterTypes()[1] == OutputStream.class
        && Fields.isA(method.getDeclaringClass(), STREAMING_ENCODER);
  }

  /** An appender's encoder or layout. */
  @SuppressWarnings("unchecked") // the appender's own encoder, or its wrapper
  private final class EncoderSlot implements Slot {
    private final Object appender;
    private final Destination destination;

    /** Null for an appender that writes to a stream, which has a setter for it. */
    private final @Nullable Field field;

    EncoderSlot(Object appender, Destination destination, @Nullable Field field) {
      this.appender = appender;
      this.destination = destination;
      this.field = field;
    }

    @Override
    public Object owner() {
      return appender;
    }

    @Override
    public @Nullable Object get() throws IllegalAccessException {
      return field == null
          ? ((OutputStreamAppender<?>) appender).getEncoder()
          : field.get(appender);
    }

    @Override
    public void set(Object value) throws IllegalAccessException {
      if (field == null) {
        ((OutputStreamAppender<Object>) appender).setEncoder((Encoder<Object>) value);
      } else {
        FinalFields.open(field).set(appender, value);
      }
    }

    @Override
    public @Nullable Object wrap(Object encoder) throws ReflectiveOperationException {
      if (!Fields.isA(encoder.getClass(), STREAMING_ENCODER)) {
        return proxies.wrap(encoder, this::made, null);
      }
      Method encode =
          Class.forName(STREAMING_ENCODER, false, encoder.getClass().getClassLoader())
              .getMethod("encode", Object.class, OutputStream.class);
      return proxies.wrap(
          encoder, this::made, (event, out) -> stream(encode, encoder, event, (OutputStream) out));
    }

    private void made(Object event, @Nullable Object result) {
      if (event instanceof ILoggingEvent logged && result != null) {
        wrote(logged, destination, result, TextSize.ofWritten(UTF_8, result));
      }
    }

    private void stream(Method encode, Object encoder, Object event, OutputStream out) {
      ILoggingEvent logged = (ILoggingEvent) event;
      CopyingStream counting = new CopyingStream(out, needsText(logged));
      HostMethods.call(encode, encoder, event, counting);
      wrote(logged, destination, counting.copied(), counting.bytes());
    }
  }
}
