package dev.logcensus.internal.limit;

import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.capture.Capture;
import dev.logcensus.internal.capture.EventDetails;
import dev.logcensus.internal.capture.Race;
import dev.logcensus.internal.rules.Rate;
import dev.logcensus.internal.statement.Level;
import dev.logcensus.internal.statement.Statement;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.I_Result;

/** Tests the race in which a limit ends while a thread is having its events suppressed. */
@JCStressTest
@State
public class LiftingRace extends Race {
  private static final Capture CAPTURE = Capture.create(() -> {}, new Faults());
  private static final Statement STATEMENT = Statement.literal("a", Level.INFO, "Sold", null);
  private static final Limit MUTE =
      new Limit(Rate.parse("0"), Long.MAX_VALUE, Set.of(Limit.NO_CAUSE), 0);
  private static final EventDetails<String> DETAILS = event -> false;

  private final Allowance allowance =
      new Allowance("a", STATEMENT, MUTE, CAPTURE, Ticker.SYSTEM, new AtomicInteger(10));
  private int suppressed;
  private long reported;

  @Actor
  @Override
  public void first() {
    for (int i = 0; i < 3; i++) {
      suppressed += allowance.decide(true, null, "", DETAILS).isSuppressed() ? 1 : 0;
    }
  }

  @Actor
  @Override
  public void second() {
    allowance.close("lifted", (first, events, bytes) -> reported += events, line -> {});
  }

  @Arbiter
  @Override
  public void judge(I_Result surplus) {
    surplus.r1 = (int) reported - suppressed;
  }
}
