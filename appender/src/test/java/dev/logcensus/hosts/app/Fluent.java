package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** The fluent calls of SLF4J 2. */
final class Fluent extends Scenarios {
  @Scenario
  void fluentAndClassicCallsShareARow() throws IOException {
    Setup setup = Setup.withRules(write("fluent.yaml", "distinct: { users: userId }"));
    framework.configure(setup.nonAdditive("fluent"));
    Logger log = LoggerFactory.getLogger("fluent");
    log.atInfo().addKeyValue("userId", 1).log("Paid {}", 5);
    log.atInfo().addKeyValue("userId", 2).setMessage("Paid {}").addArgument(() -> 6).log();
    log.atDebug().log("Paid {}", 7);
    log.info("Paid {}", 8);
    assertThat(lines("fluent")).containsExactly("INFO Paid {}: 3");
    assertThat(number(onlyRow("fluent").getAsJsonObject("distinct"), "users")).isEqualTo(2);
  }

  @Scenario
  void constantKeysAndValuesMakeTheTemplateOfACallWithoutWords() {
    framework.configure(Setup.plain());
    Logger log = LoggerFactory.getLogger("pairs");
    for (int i = 0; i < 5; i++) {
      log.atWarn().addKeyValue("event", "refund").addKeyValue("n", i).log();
      log.atWarn().addKeyValue("event", "charge").addKeyValue("n", i).log("");
      log.atError().addKeyValue("event", Step.LOGIN).log();
      log.atError().addKeyValue("event", Step.LOGOUT).log();
      log.atInfo().addKeyValue("user", "ann" + "e".repeat(i)).log();
    }
    assertThat(lines("pairs"))
        .map(line -> line.replace("~", ""))
        .containsExactlyInAnyOrder(
            "WARN event=refund n=<*>: 5",
            "WARN event=charge n=<*>: 5",
            "INFO user=<*>: 5",
            "ERROR event=LOGIN: 5",
            "ERROR event=LOGOUT: 5");
  }

  private enum Step {
    LOGIN,
    LOGOUT
  }
}
