package dev.logcensus.stress.faults;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.logcensus.stress.PackagedApplication;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** The packaged appender in a JVM that really runs out of things. */
class TroubledHostIT {
  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#from17")
  void firstCallsWithNoStackLeftDoNoLastingHarm(Jdk jdk) {
    survive(jdk, "stack");
  }

  @Test
  void aFullHeapLosesNothingThatWasCaptured() {
    assertThat(survive(Jdk.current(), "heap")).doesNotContain("errors=0");
  }

  @Test
  void theSummarizerOutlivesInterruptsAndThreadStop() {
    assumeTrue(Jdk.current().version() < 20, "Thread.stop is gone");
    assertThat(survive(Jdk.current(), "stop")).doesNotContain("errors=0");
  }

  @Test
  void virtualThreadsAreCountedExactly() {
    Jdk newest = Jdk.newest();
    assumeTrue(newest.version() >= 21, "no JDK with virtual threads");
    assertThat(survive(newest, "virtual")).contains("errors=0");
  }

  private static String survive(Jdk jdk, String trouble) {
    List<String> arguments = new ArrayList<>(PackagedApplication.application("32m", Host.class));
    arguments.add(trouble);
    try (Child host = Child.java(jdk, arguments)) {
      String out = host.awaitSuccess();
      assertThat(out)
          .startsWith("uncounted=0 laterErrors=0 summarizer=true")
          .contains("Sold {}", "Built <*>", " <*>  at ", "Failed: Nobody is at home");
      assertThat(host.err()).isEmpty();
      return out;
    }
  }
}
