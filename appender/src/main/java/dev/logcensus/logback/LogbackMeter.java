package dev.logcensus.logback;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.sift.AppenderTracker;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import dev.logcensus.internal.appender.MakerSlot;
import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures the bytes that the encoders of a Logback context produce. */
final class LogbackMeter extends OutputMeter<ILoggingEvent> {
  private final ObservingProxy proxies = new ObservingProxy(Set.of("encode"));
  private final ObservingProxy factories = new ObservingProxy(Set.of("buildAppender"));
  private final LoggerContext context;

  LogbackMeter(LoggerContext context) {
    super(LogbackReader.AFTER_APPENDERS, LogbackReader.AMONG_APPENDERS);
    this.context = context;
  }

  @Override
  protected Outputs findOutputs() {
    LogbackOutputs found = LogbackOutputs.of(context);
    return new Outputs(slotsOf(found), found.sizing());
  }

  @Override
  protected boolean isCountingThread(ILoggingEvent event) {
    return LogbackReader.AFTER_APPENDERS.isFromThisThread(event);
  }

  private List<Slot> slotsOf(LogbackOutputs found) {
    List<Slot> slots = new ArrayList<>();
    found.writers().forEach(writer -> slots.add(new EncoderSlot(writer)));
    for (SiftingAppenderBase<ILoggingEvent> sifter : found.sifters()) {
      AppenderTracker<ILoggingEvent> tracker = sifter.getAppenderTracker();
      if (tracker != null) {
        slots.add(
            new MakerSlot(
                tracker,
                sifter.getName(),
                AppenderTracker.class,
                "appenderFactory",
                factories,
                (loggers, child) -> sifted(child)));
      }
    }
    return slots;
  }

  @SuppressWarnings("unchecked") // what a sifter of these events makes takes these events
  private void sifted(@Nullable Object child) {
    if (child != null) {
      adopt(() -> slotsOf(LogbackOutputs.behind((Appender<ILoggingEvent>) child)));
    }
  }

  private final class EncoderSlot implements Slot {
    private final OutputStreamAppender<ILoggingEvent> appender;

    EncoderSlot(OutputStreamAppender<ILoggingEvent> appender) {
      this.appender = appender;
    }

    @Override
    public Object owner() {
      return appender;
    }

    @Override
    public @Nullable String name() {
      return appender.getName();
    }

    @Override
    public @Nullable Object get() {
      return appender.getEncoder();
    }

    @Override
    @SuppressWarnings("unchecked") // the appender's own encoder, or its wrapper
    public void set(Object encoder) {
      appender.setEncoder((Encoder<ILoggingEvent>) encoder);
    }

    @Override
    public Object wrap(Object encoder) throws ReflectiveOperationException {
      return proxies.wrap(encoder, this::encoded, null);
    }

    private void encoded(Object event, @Nullable Object result) {
      if (event instanceof ILoggingEvent logged && result instanceof byte[] bytes) {
        wrote(logged, this, bytes, bytes.length);
      }
    }
  }
}
