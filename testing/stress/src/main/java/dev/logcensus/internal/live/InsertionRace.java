package dev.logcensus.internal.live;

import dev.logcensus.internal.capture.Race;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which two threads both insert a statement's first counter. */
@JCStressTest
@State
public class InsertionRace extends Race {
  private final LiveStatement statement = Statements.one();

  @Actor
  @Override
  public void first() {
    Statements.countIn(statement);
  }

  @Actor
  @Override
  public void second() {
    Statements.countIn(statement);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    statement.harvest(harvest);
    surplus.r1 = (int) harvested - 2;
  }
}
