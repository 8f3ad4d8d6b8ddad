package dev.logcensus.agent.hooks;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.Appender;
import ch.qos.logback.core.sift.SiftingAppenderBase;
import dev.logcensus.agent.weave.Makers;
import dev.logcensus.internal.readers.CopyingStream;
import dev.logcensus.internal.readers.LogbackOutputs;
import dev.logcensus.internal.readers.LogbackReader;
import dev.logcensus.internal.readers.Outlet;
import dev.logcensus.internal.threads.Preload;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Measures what Logback's encoders and layouts make. */
public final class LogbackOutputHook extends OutputHook<ILoggingEvent> {
  public LogbackOutputHook() {
    super(LogbackReader.AFTER_APPENDERS);
    Preload.classes(CopyingStream.class);
  }

  @Override
  public Object encoding(Object event, Object stream) {
    try {
      return event instanceof ILoggingEvent logged
          ? new CopyingStream((OutputStream) stream, reader.needsText(CAPTURE, logged))
          : stream;
    } catch (Throwable fault) {
      CAPTURE.failed(fault);
      return stream;
    }
  }

  @Override
  public void encoded(Object stream, Object event, @Nullable Object caller) {
    if (caller != null && stream instanceof CopyingStream counting) {
      wrote((ILoggingEvent) event, caller, counting.copied(), counting.bytes());
    }
  }

  @Override
  @Nullable String nameOf(Object caller) {
    Appender<?> appender = enclosing(caller, Appender.class);
    return appender == null ? null : Outlet.nameOf(appender, appender.getName());
  }

  @Override
  @SuppressWarnings("unchecked") // a sifter of other events has no such appender behind it
  Optional<String> makerOf(Object caller) {
    Object made = enclosing(caller, Appender.class);
    return Makers.of(SiftingAppenderBase.class)
        .flatMap(sifter -> LogbackOutputs.behind((Appender<ILoggingEvent>) sifter, null).stream())
        .filter(outlet -> outlet.appender().equals(made))
        .map(Outlet::name)
        .findFirst();
  }

  @Override
  boolean isEvent(Object written) {
    return written instanceof ILoggingEvent;
  }
}
