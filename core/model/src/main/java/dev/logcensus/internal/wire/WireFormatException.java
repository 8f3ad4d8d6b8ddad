package dev.logcensus.internal.wire;

import java.io.IOException;

/** Thrown when stored bytes are malformed. The message gives the cause. */
public final class WireFormatException extends IOException {
  private static final long serialVersionUID = 1;

  public WireFormatException(String cause) {
    super(cause);
  }
}
