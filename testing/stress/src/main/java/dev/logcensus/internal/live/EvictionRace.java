package dev.logcensus.internal.live;

import dev.logcensus.internal.capture.Race;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which a statement is evicted while it is logged again. */
@JCStressTest
@State
public class EvictionRace extends Race {
  private final LiveStatement statement = Statements.one();
  private int counted;

  @Actor
  @Override
  public void first() {
    counted = Statements.countIn(statement) + Statements.countIn(statement);
  }

  @Actor
  @Override
  public void second() {
    statement.harvest(harvest);
    statement.close(harvest);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    statement.harvest(harvest);
    surplus.r1 = (int) harvested - counted;
  }
}
