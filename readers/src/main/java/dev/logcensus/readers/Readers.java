package dev.logcensus.readers;

import dev.logcensus.capture.Preload;
import dev.logcensus.capture.TextSize;

/** What is done for a reader before its first event. */
public final class Readers {
  private Readers() {}

  /** See {@link Preload}. */
  public static void preload(Class<?> reader) {
    Preload.classes(
        reader,
        Origins.class,
        Throwables.class,
        TraceStyle.class,
        MessageSize.class,
        TextSize.class);
  }
}
