package dev.logcensus.stress;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.internal.capture.PageRace;
import dev.logcensus.internal.capture.QueueRace;
import dev.logcensus.internal.capture.Race;
import dev.logcensus.internal.limit.BucketRace;
import dev.logcensus.internal.live.EvictionRace;
import dev.logcensus.internal.live.InsertionRace;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.openjdk.jcstress.infra.results.I_Result;

/** The jcstress tests on two plain threads: jcstress itself takes too long to start. */
class RacesTest {
  @Test
  void counters() {
    run(EvictionRace::new, 30_000);
    run(InsertionRace::new, 30_000);
  }

  @Test
  void queue() {
    run(QueueRace::new, 30_000);
    run(PageRace::new, 5_000);
  }

  @Test
  void limits() {
    run(BucketRace::new, 30_000);
  }

  private static void run(Supplier<Race> race, int times) {
    List<Race> races = Stream.generate(race).limit(times).toList();
    AtomicInteger first = new AtomicInteger();
    AtomicInteger second = new AtomicInteger();
    var other = CompletableFuture.runAsync(() -> inStep(races, Race::second, second, first));
    inStep(races, Race::first, first, second);
    other.join();
    for (Race ended : races) {
      I_Result surplus = new I_Result();
      ended.judge(surplus);
      assertThat(surplus.r1).as(ended.getClass().getSimpleName()).isZero();
    }
  }

  private static void inStep(
      List<Race> races, Consumer<Race> actor, AtomicInteger mine, AtomicInteger theirs) {
    for (Race race : races) {
      int reached = mine.incrementAndGet();
      // Not for long: the other thread may have no core.
      for (int spins = 0; theirs.get() < reached && spins < 5000; spins++) {
        Thread.onSpinWait();
      }
      actor.accept(race);
    }
  }
}
