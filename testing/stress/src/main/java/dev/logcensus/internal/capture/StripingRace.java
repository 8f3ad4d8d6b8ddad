package dev.logcensus.internal.capture;

import java.util.Objects;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which a contended counter is replaced by a striped one while it is in use. */
@JCStressTest
@State
public class StripingRace extends Race {
  private final CounterTable table = new CounterTable(2, 100_000);
  private int counted;

  public StripingRace() {
    Objects.requireNonNull(table.insert(event())).collisions = 1_000;
  }

  @Actor
  @Override
  public void first() {
    for (int i = 0; i < 8; i++) {
      counted += countIn(table);
    }
  }

  @Actor
  @Override
  public void second() {
    table.tidy(harvest, survivor -> {});
    table.harvest(harvest);
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    table.harvest(harvest);
    surplus.r1 = (int) harvested - counted;
  }
}
