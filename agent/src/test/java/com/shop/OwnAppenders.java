package com.shop;

import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.AppenderBase;
import ch.qos.logback.core.encoder.Encoder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.Socket;

/** Appenders of the application's own, which logcensus has never heard of. */
public final class OwnAppenders {
  private OwnAppenders() {}

  /** Sends what its encoder makes to the test's receiver. */
  public static final class Encoding extends AppenderBase<ILoggingEvent> {
    private Encoder<ILoggingEvent> encoder;
    private Socket socket;

    public void setEncoder(Encoder<ILoggingEvent> encoder) {
      this.encoder = encoder;
    }

    @Override
    protected void append(ILoggingEvent event) {
      try {
        if (socket == null) {
          socket = new Socket(InetAddress.getLoopbackAddress(), Integer.getInteger("shop.tcp"));
        }
        socket.getOutputStream().write(encoder.encode(event));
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
}
