package dev.logcensus.internal.limit;

import dev.logcensus.internal.capture.Race;
import dev.logcensus.internal.rules.Rate;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which two threads want four tokens of a bucket that has three. */
@JCStressTest
@State
public class BucketRace extends Race {
  private static final Rate RATE = Rate.parse("3/s");

  private final TokenBucket bucket = new TokenBucket(RATE, 0);
  private int takenByFirst;
  private int takenBySecond;

  private int takeTwice() {
    return (bucket.take(0) ? 1 : 0) + (bucket.take(1) ? 1 : 0);
  }

  @Actor
  @Override
  public void first() {
    takenByFirst = takeTwice();
  }

  @Actor
  @Override
  public void second() {
    takenBySecond = takeTwice();
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    surplus.r1 = takenByFirst + takenBySecond - 3;
  }
}
