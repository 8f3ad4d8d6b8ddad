package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import dev.logcensus.hosts.app.Framework.Log;
import java.io.IOException;

/** Messages with no format string of their own. The first group of a JVM, to meet it cold. */
final class BuiltText extends Scenarios {
  @Scenario
  void aBurstRightAfterTheStartShedsNothing() {
    framework.configure(Setup.plain());
    Log log = framework.logger("burst");
    times(10_000, i -> log.info("Session " + i + " opened"));
    assertThat(lines("burst")).containsExactly("INFO ~Session <*> opened: 10000");
    assertThat(number(report("events"), "shed")).isZero();
  }

  @Scenario
  @SuppressWarnings("UnnecessaryStringBuilder") // the argument must be no String
  void aLonePlaceholder() {
    framework.configure(Setup.plain());
    Log log = framework.logger("lone");
    times(300, i -> log.warn("{}", "Queue " + i + " is full"));
    times(200, i -> log.warn("{}", new StringBuilder("Disk at ").append(i)));
    assertThat(lines("lone"))
        .containsExactly("WARN ~Queue <*> is full: 300", "WARN ~Disk at <*>: 200");
  }

  @Scenario
  void anExceptionsOwnMessage() {
    framework.configure(Setup.plain());
    for (int i = 0; i < 300; i++) {
      Exception failure = new IOException("No route to shard " + i);
      framework.logger("message").error(failure.getMessage(), failure);
    }
    JsonObject row = onlyRow("message");
    assertThat(number(row, "events")).isEqualTo(300);
    assertThat(text(row, "exception")).isEqualTo("java.io.IOException");
  }

  @Scenario
  void aBuiltFormatString() {
    framework.configure(Setup.plain());
    times(300, i -> framework.logger("format").info("user " + i + " took {} ms", i));
    assertThat(lines("format")).singleElement().asString().matches("INFO ~user <\\*> took .*: 300");
  }
}
