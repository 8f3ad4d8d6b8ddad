package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.hosts.app.Framework.Log;

/** In a heap of 96 MB. */
final class SmallHeap extends Scenarios {
  private static final int MEGABYTE = 1 << 20;

  @Scenario
  void thousandsOfHugeMessages() {
    framework.configure(Setup.plain());
    JsonObject before = report("bytes");
    String body = "lorem ipsum dolor sit amet, and ".repeat(MEGABYTE / 32).substring(12);
    Log log = framework.logger("huge");
    times(1000, i -> log.info("Body " + (100_000 + i) + " " + body));
    times(500, i -> log.info("{}", "Text " + (100_000 + i) + " " + body));
    times(500, i -> log.info("Argument is {}", body));
    JsonObject after = report("bytes");
    assertThat(number(after, "events") - number(before, "events")).isEqualTo(2000);
    assertThat(number(after, "bytes") - number(before, "bytes")).isEqualTo(2000L * MEGABYTE);
    assertThat(rows("huge"))
        .extracting(row -> text(row, "template"))
        .containsExactlyInAnyOrder("Body <*> <*>", "Text <*> <*>", "Argument is {}");
  }

  @Scenario
  void aMillionGeneratedLoggerNames() {
    framework.configure(Setup.plain());
    long before = number(report("events"), "events");
    times(100_000, i -> framework.logAs("session.s" + (1_000_000 + i), "Opened"));
    assertThat(number(report("events"), "events") - before).isEqualTo(100_000);
    long heap = liveHeap();
    times(900_000, i -> framework.logAs("session.s" + (2_000_000 + i), "Opened"));
    JsonObject report = report("events");
    assertThat(number(report, "events") - before).isEqualTo(1_000_000);
    assertThat(rowsIn(report, "session")).hasSize(1);
    assertThat(liveHeap() - heap).isLessThan(4 * MEGABYTE);
  }
}
