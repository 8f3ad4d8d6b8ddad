package dev.logcensus.internal.wire;

import java.io.IOException;

/** Stored bytes that are not what they claim to be. The message gives the cause. */
public final class WireFormatException extends IOException {
  private static final long serialVersionUID = 1;

  public WireFormatException(String cause) {
    super(cause);
  }
}
