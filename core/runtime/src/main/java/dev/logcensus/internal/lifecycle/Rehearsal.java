package dev.logcensus.internal.lifecycle;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.destination.Writes;
import dev.logcensus.internal.limit.Limiter;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.threads.Preload;
import java.util.List;

/**
 * Counts a constant and built text in a capture of their own, as the census starts. That loads the
 * classes of the JDK that a log call needs, for the reason that {@link Preload} gives.
 */
final class Rehearsal implements EventDetails<Throwable> {
  private Rehearsal() {}

  static void run() {
    Faults faults = new Faults();
    Capture scratch = new Capture(new Limiter(Ticker.SYSTEM, line -> {}), () -> {}, faults);
    for (String text : List.of("Constant", "Built".repeat(2))) {
      scratch.count(
          "job.1",
          Level.INFO,
          text,
          Writes.of(scratch.destinations().nowhere, 1),
          new Throwable(text),
          new Rehearsal());
    }
    faults.add(new Throwable());
  }

  @Override
  public String format(Throwable event) {
    return String.valueOf(event.getMessage());
  }

  @Override
  public boolean hasArguments(Throwable event) {
    return true;
  }

  @Override
  public Throwable attached(Throwable event) {
    return event;
  }
}
