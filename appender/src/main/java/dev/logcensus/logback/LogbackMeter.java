package dev.logcensus.logback;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.OutputStreamAppender;
import ch.qos.logback.core.encoder.Encoder;
import ch.qos.logback.core.sift.AppenderTracker;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import dev.logcensus.internal.appender.ObservingProxy;
import dev.logcensus.internal.appender.OutputMeter;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Measures the bytes that the encoders of a Logback context produce. */
final class LogbackMeter extends OutputMeter<ILoggingEvent> {
  private final ObservingProxy proxies = new ObservingProxy(Set.of("encode"));
  private final LoggerContext context;
  private volatile List<SiftingAppenderBase<ILoggingEvent>> sifters = List.of();
  private volatile int siftedAppenders;

  LogbackMeter(LoggerContext context) {
    super(LogbackReader.AFTER_APPENDERS, LogbackReader.AMONG_APPENDERS);
    this.context = context;
  }

  @Override
  protected Outputs findOutputs() {
    int before = countSifted();
    LogbackOutputs found = LogbackOutputs.of(context);
    sifters = List.copyOf(found.sifters());
    siftedAppenders = before;
    return new Outputs(
        found.writers().stream().<Slot>map(EncoderSlot::new).toList(),
        found.sizing(),
        !sifters.isEmpty());
  }

  @Override
  protected boolean hasNewOutputs() {
    return countSifted() != siftedAppenders;
  }

  @Override
  protected boolean isCountingThread(ILoggingEvent event) {
    return LogbackReader.AFTER_APPENDERS.isFromThisThread(event);
  }

  private int countSifted() {
    int count = 0;
    List<SiftingAppenderBase<ILoggingEvent>> current = sifters;
    for (int i = 0; i < current.size(); i++) {
      AppenderTracker<ILoggingEvent> tracker = current.get(i).getAppenderTracker();
      count += tracker == null ? 0 : tracker.getComponentCount();
    }
    return count;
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
        wrote(logged, this, appender.getName(), bytes, bytes.length);
      }
    }
  }
}
