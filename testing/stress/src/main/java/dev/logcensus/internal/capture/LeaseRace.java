package dev.logcensus.internal.capture;

import dev.logcensus.internal.statement.Level;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** A thread takes, uses and renews a lease while that is harvested and retired. */
@JCStressTest
@State
public class LeaseRace extends Race {
  private final Leases leases = new Leases();
  private final Counter counter = new Counter(sighting(), 1);
  private int counted;

  public LeaseRace() {
    counter.tickEvents = 1000;
    counter.endTick();
  }

  @Actor
  @Override
  public void first() {
    for (int i = 0; i < 20_000; i++) {
      if (leases.count("a", Level.INFO, TEXT, null) != Leases.NONE) {
        counted++;
      } else {
        leases.renew(counter);
      }
    }
  }

  @Actor
  @Override
  public void second() {
    for (int round = 0; round < 3; round++) {
      leases.harvest(harvest);
      // As if the owner had been idle for long enough to lose its lease.
      for (int tick = 0; tick < 5 * round; tick++) {
        leases.tidy();
      }
    }
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    leases.harvest(harvest);
    surplus.r1 = (int) harvested - counted;
  }
}
