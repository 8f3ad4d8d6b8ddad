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
 * Tests the race in which two threads fill and replace the context pages of one stripe, while one
 * of them also drains.
 */
@JCStressTest
@State
public class PageRace extends Race {
  /** Five copies of this fill a page. */
  private static final String VALUE = "x".repeat(1000);

  private final Backlog queue = new Backlog(() -> {});
  private final ContextPages pages = new ContextPages(queue, 1);
  private final Counter counter = Statements.one().counter(Channel.EVENTS, null);

  private void add(int values) {
    for (int i = 0; i < values; i++) {
      pages.add(counter, "user", new String(VALUE), 1);
    }
  }

  private void drain() {
    pages.drain(harvest);
    queue.drain(harvest, () -> {});
  }

  @Actor
  @Override
  public void first() {
    add(12);
  }

  @Actor
  @Override
  public void second() {
    add(4);
    drain();
    add(4);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    drain();
    surplus.r1 = (int) harvested / VALUE.length() - 20;
  }
}
