package dev.logcensus.internal.capture;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which a contended counter is striped while it is in use. */
@JCStressTest
@State
public class StripingRace extends Race {
  private final LiveStatement statement = statement();
  private int counted;

  public StripingRace() {
    statement.counter(Channel.EVENTS, null).collisions = 1_000;
  }

  @Actor
  @Override
  public void first() {
    for (int i = 0; i < 8; i++) {
      counted += countIn(statement);
    }
  }

  @Actor
  @Override
  public void second() {
    statement.endTick(harvest);
    statement.harvest(harvest);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    statement.harvest(harvest);
    surplus.r1 = (int) harvested - counted;
  }
}
