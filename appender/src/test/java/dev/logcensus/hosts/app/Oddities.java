package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.hosts.app.Framework.Log;
import java.io.IOException;
import java.util.function.Supplier;

/** Log calls that misbehave are counted, and return. */
final class Oddities extends Scenarios {
  private record Shown(Supplier<String> text) {
    @Override
    public String toString() {
      return text.get();
    }
  }

  @Scenario
  void aToStringThatThrows() {
    framework.configure(Setup.plain());
    Object broken =
        new Shown(
            () -> {
              throw new IllegalStateException("not loaded");
            });
    // SLF4J reports the failure on standard error when any appender asks for the message.
    Stderr.mutedDuring(() -> framework.logger("throws").info("Saved {}", broken));
    assertThat(lines("throws")).containsExactly("INFO Saved {}: 1");
  }

  @Scenario
  void aToStringThatLogs() {
    framework.configure(Setup.plain());
    Log inner = framework.logger("chatty.inner");
    Object chatty =
        new Shown(
            () -> {
              assertThat(Thread.currentThread().getName()).doesNotContain("logcensus");
              inner.info("Loading {}", new Shown(() -> "lazily"));
              return "order";
            });
    times(10, i -> framework.logger("chatty.outer").warn("Saved {}", chatty));
    assertThat(lines("chatty.outer")).containsExactly("WARN Saved {}: 10");
    assertThat(counted("chatty.inner")).isLessThanOrEqualTo(10);
  }

  @Scenario
  void cyclicCauses() {
    framework.configure(Setup.plain());
    Exception first = new IOException("first");
    Exception second = new IllegalStateException("second", first);
    first.initCause(second);
    first.addSuppressed(second);
    times(3, i -> framework.logger("cycle").error("Failed", first));
    assertThat(lines("cycle")).containsExactly("ERROR Failed: 3");
  }

  @Scenario
  void nullsAndEmptyText() {
    framework.configure(Setup.plain());
    Log log = framework.logger("nulls");
    log.info(null);
    log.info("");
    log.info("{}", (Object) null);
    log.info("Got {} and {}", null, null);
    log.error(null, new IOException());
    flush();
    assertThat(counted("nulls")).isEqualTo(5);
  }
}
