package dev.logcensus.internal.capture;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/**
 * Tests the race in which an idle counter is evicted from a full table while its statement is
 * logged again.
 */
@JCStressTest
@State
public class EvictionRace extends Race {
  private final CounterTable table = new CounterTable(2, 1);
  private int counted;

  public EvictionRace() {
    table.insert(event());
  }

  @Actor
  @Override
  public void first() {
    counted = countIn(table) + countIn(table);
  }

  @Actor
  @Override
  public void second() {
    table.harvest(harvest);
    table.tidy(harvest, survivor -> {});
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    table.harvest(harvest);
    surplus.r1 = (int) harvested - counted;
  }
}
