package dev.logcensus.internal.capture;

import dev.logcensus.internal.live.Counter;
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

  protected long harvested;
  protected final Backlog.Sink harvest =
      new Backlog.Sink() {
        @Override
        public void counted(Counter counter, long events, long bytes) {
          harvested += events;
        }

        @Override
        public boolean queued(QueuedEvent queued) {
          harvested += queued.bytes();
          return true;
        }

        @Override
        public void valued(Counter counter, String key, String value) {
          harvested += value.length();
        }

        @Override
        public void sampled(Counter counter, String message, int weight) {}

        @Override
        public void contextShed(long events) {}
      };

  public abstract void first();

  public abstract void second();

  public abstract void judge(I_Result surplus);
}
