package com.shop;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.ConsoleAppender;
import ch.qos.logback.core.encoder.Encoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;
import java.util.ArrayList;
import java.util.List;

/** Appenders of the application's own, which logcensus has never heard of. */
public final class OwnAppenders {
  private OwnAppenders() {}

  /** Sends what its encoder makes to the test's receiver. */
  public static final class Encoding extends AppenderBase<ILoggingEvent> {
    private Encoder<ILoggingEvent> encoder;
    private final List<ILoggingEvent> batch = new ArrayList<>();
    private int batchSize = 1;
    private Socket socket;

    public void setBatchSize(int batchSize) {
      this.batchSize = batchSize;
    }

    public void setEncoder(Encoder<ILoggingEvent> encoder) {
      this.encoder = encoder;
    }

    @Override
    protected void append(ILoggingEvent event) {
      try {
        if (socket == null) {
          socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("shop.tcp"));
        }
        batch.add(event);
        if (batch.size() == batchSize) {
          for (ILoggingEvent each : batch) {
            socket.getOutputStream().write(encoder.encode(each));
          }
          batch.clear();
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    }
  }

  /** Has no encoder, and does not show what it does with an event. */
  public static final class Opaque extends AppenderBase<ILoggingEvent> {
    @Override
    protected void append(ILoggingEvent event) {
      event.getFormattedMessage();
    }
  }

  /** Is a console by its class, but writes nothing there. */
  public static final class Disguised extends ConsoleAppender<ILoggingEvent> {
    @Override
    protected void subAppend(ILoggingEvent event) {
      event.getFormattedMessage();
    }
  }
}
