package dev.logcensus.agent.weave;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class EventTallyTest {
  @Test
  void isExactWithMoreThreadsThanCells() throws InterruptedException {
    EventTally tally = new EventTally();
    Runnable count =
        () -> {
          for (int i = 0; i < 20_000; i++) {
            tally.increment();
          }
        };
    List<Thread> threads = Stream.generate(() -> new Thread(count)).limit(300).toList();
    threads.forEach(Thread::start);
    for (Thread thread : threads) {
      thread.join();
    }
    assertThat(tally.sum()).isEqualTo(300 * 20_000);
  }
}
