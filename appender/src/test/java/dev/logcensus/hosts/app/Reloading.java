package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;

/** The census outlives configurations, and follows its rules. */
final class Reloading extends Scenarios {
  @Scenario
  void fiftyReconfigurationsKeepOneCensus() {
    Setup setup = Setup.plain().nonAdditive("reload.apart");
    framework.configure(setup);
    flush();
    await().until(() -> CensusProbe.local().names("type=LogType,*").size() == 3);
    List<String> names = CensusProbe.local().names("*");
    for (int i = 0; i < 50; i++) {
      framework.configure(setup);
      framework.logger("reload").info("Reloaded");
      framework.logger("reload.apart").warn("Reloaded");
      flush();
    }
    assertThat(lines("reload")).containsExactly("WARN Reloaded: 50", "INFO Reloaded: 50");
    assertThat(censusThreads()).isEqualTo(1);
    assertThat(CensusProbe.local().names("*")).isEqualTo(names);
  }

  @Scenario
  void aBadFileStopsNothingAndAnEditApplies() throws IOException {
    Path rules = write("edit.yaml", "types:\n  - { name: edited, logger: edit, wieght: 7 }\n");
    framework.configure(Setup.withRules(rules));
    framework.logger("edit").info("Before");
    CensusProbe census = CensusProbe.local();
    assertThat(number(onlyRow("edit"), "weight")).isEqualTo(1);
    assertThat((String) census.attribute("RulesError")).contains("edit.yaml:2", "weight");

    write("edit.yaml", "types:\n  - { name: edited, logger: edit, weight: 7 }\n");
    await().until(() -> !census.names("type=LogType,name=edited").isEmpty());
    framework.logger("edit").info("After");
    assertThat(rows("edit")).extracting(row -> number(row, "weight")).containsExactly(7L, 1L);
    assertThat(census.attribute("RulesError")).isEqualTo("");
  }
}
