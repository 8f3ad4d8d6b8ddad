package dev.logcensus.internal.readers;

import dev.logcensus.internal.capture.Preload;
import dev.logcensus.internal.text.TextSize;

/** What is done for a reader before its first event. */
public final class Readers {
  private Readers() {}

  /** See {@link Preload}. */
  public static void preload(Class<?> reader) {
    Preload.classes(
        reader,
        BridgedFormats.class,
        Throwables.class,
        TraceStyle.class,
        MessageSize.class,
        TextSize.class);
  }
}
