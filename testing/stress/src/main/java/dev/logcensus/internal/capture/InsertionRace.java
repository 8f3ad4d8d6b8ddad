package dev.logcensus.internal.capture;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which two threads both insert a statement's first counter. */
@JCStressTest
@State
public class InsertionRace extends Race {
  private final CounterTable table = new CounterTable(2, 100_000);

  @Actor
  @Override
  public void first() {
    countIn(table);
  }

  @Actor
  @Override
  public void second() {
    countIn(table);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    table.harvest(harvest);
    surplus.r1 = (int) harvested - 2;
  }
}
