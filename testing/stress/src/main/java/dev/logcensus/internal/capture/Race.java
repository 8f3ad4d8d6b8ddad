package dev.logcensus.internal.capture;

import dev.logcensus.internal.rules.LogType;
import dev.logcensus.internal.statement.Level;
import org.openjdk.jcstress.annotations.Expect;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * The base class of the jcstress tests. Two threads race, and the result is the number of events
 * that were collected minus the number that log calls were told had been counted, which must be 0.
 * The tests are in this package because the classes under test are not public.
 */
@Outcome(id = "0", expect = Expect.ACCEPTABLE, desc = "Every event is counted once")
@Outcome(expect = Expect.FORBIDDEN, desc = "Events are lost or doubled")
public abstract class Race {
  static final String TEXT = "Sold";

  long harvested;
  final Capture.Sink harvest =
      new Capture.Sink() {
        @Override
        public void counted(Counter counter, long events, long bytes) {
          harvested += events;
        }

        @Override
        public void queued(QueuedEvent queued) {
          harvested += queued.size;
        }

        @Override
        public void valued(Counter counter, String key, String value) {
          harvested += value.length();
        }

        @Override
        public void shed(int channel, String logger, Level level, long events, long bytes) {}

        @Override
        public void shed(LogType type, Level level, long events, long bytes) {}

        @Override
        public void contextShed(long events) {}
      };

  public abstract void first();

  public abstract void second();

  public abstract void judge(I_Result surplus);

  static QueuedEvent event() {
    return new QueuedEvent(Capture.EVENTS, "a", Level.INFO, TEXT, null);
  }

  /** Counts an event as a log call does, and returns 1 if the table took it. */
  static int countIn(CounterTable table) {
    Counter counter = table.find(Capture.EVENTS, "a", Level.INFO, TEXT, null);
    counter = counter != null ? counter : table.insert(event());
    return counter != null && counter.add(0) ? 1 : 0;
  }
}
