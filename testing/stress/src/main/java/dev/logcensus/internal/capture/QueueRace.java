package dev.logcensus.internal.capture;

import dev.logcensus.internal.destination.Channel;
import dev.logcensus.internal.live.Counter;
import dev.logcensus.internal.live.Statements;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * Tests the race in which two threads offer events to the queue while one of them also drains it. A
 * half-written event counts as lost.
 */
@JCStressTest
@State
public class QueueRace extends Race {
  private final Backlog queue = new Backlog(() -> {});
  private final Counter counter = Statements.one().counter(Channel.EVENTS, null);

  private void offer() {
    queue.offer(new QueuedEvent(counter, 1, null), Backlog.ROOM);
  }

  private void drain() {
    queue.drain(harvest, () -> {});
  }

  @Actor
  @Override
  public void first() {
    offer();
    offer();
  }

  @Actor
  @Override
  public void second() {
    offer();
    drain();
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    drain();
    surplus.r1 = (int) harvested - 3;
  }
}
