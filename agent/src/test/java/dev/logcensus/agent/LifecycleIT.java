package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.AGENT;
import static dev.logcensus.agent.Jars.LOGBACK;
import static org.assertj.core.api.Assertions.assertThat;

import com.shop.Calls;
import com.shop.JulScenarios;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Attach and detach, alone and beside an appender. */
class LifecycleIT {
  private static final String JDKS = "dev.logcensus.testkit.Jdk#all";
  private static final String WITH_APPENDER =
      Jars.classPath(LOGBACK) + File.pathSeparator + Jars.APPENDER;
  private static final String APPENDER = "-Dlogback.configurationFile=hosts/logback-census.xml";

  @TempDir Path folder;

  @ParameterizedTest
  @MethodSource(JDKS)
  void attachesTwiceDetachesAndAttachesAgain(Jdk jdk) throws Exception {
    Path rules =
        Files.writeString(folder.resolve("a, b=c.yaml"), "types: [{name: late, weight: 3}]");
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(LOGBACK + " jul-to-slf4j"))) {
      host.run(Calls.JulToSlf4j.class, "bridged");
      assertThat(attachCopy(host, "detach")).isEqualTo("detached");

      assertThat(attachCopy(host, "")).isEqualTo("active");
      assertThat(host.ask("names")).contains("type=Census", "type=Agent");
      host.run(Calls.Slf4j.class, "shop");
      assertThat(attachCopy(host, "")).isEqualTo("active");
      host.run(Calls.JulToSlf4j.class, "bridged-too");
      assertThat(host.events()).isEqualTo(2 * Calls.EVENTS);
      assertThat(host.rows("bridged-too").get(0).get("template").getAsString())
          .isEqualTo("Order {0} shipped");

      assertThat(attachCopy(host, "rules=" + rules)).isEqualTo("active");
      assertThat(host.ask("names")).contains("name=late").doesNotContain("copy=");
      assertThat(host.ask("threads")).isEqualTo("1");

      host.ask("watch");
      assertThat(attachCopy(host, "detach")).isEqualTo("detached");
      assertThat(host.ask("names")).isEqualTo("[]");
      assertThat(host.ask("threads")).isEqualTo("0");
      host.run(Calls.Slf4j.class, "shop");
      assertThat(host.ask("collected"))
          .as("the agent's class loader is collected")
          .isEqualTo("true");

      assertThat(attachCopy(host, "")).isEqualTo("active");
      host.run(Calls.Slf4j.class, "shop");
      assertThat(host.events()).isEqualTo(Calls.EVENTS);
      assertThat(host.attribute("InternalErrors")).isEqualTo("0");
      assertThat(host.err()).isEmpty();

      assertThat(attachCopy(host, "colour=red")).startsWith("failed: ").contains("colour=red");
      host.run(Calls.Slf4j.class, "shop");
      assertThat(host.events()).isEqualTo(2 * Calls.EVENTS);
      assertThat(host.err()).hasLineCount(1).contains("is counting as before");
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void anAppenderStandsByAndTakesOver(Jdk jdk) throws Exception {
    try (HostJvm host = HostJvm.start(jdk, WITH_APPENDER, AGENT, APPENDER)) {
      host.run(Calls.Slf4j.class, "shop");
      host.awaitCensus();
      assertThat(host.events()).isEqualTo(Calls.EVENTS);
      assertThat(host.report().get("weight").getAsLong()).isEqualTo(7 * Calls.EVENTS);
      assertThat(host.ask("names")).doesNotContain("copy=");
      assertThat(host.ask("threads")).isEqualTo("1");

      assertThat(host.attach(Jars.AGENT, "detach")).isEqualTo("detached");
      assertThat(host.ask("names")).contains("name=orders").doesNotContain("copy=", "Agent");
      assertThat(host.events()).isZero();

      assertThat(host.attach(Jars.AGENT, "")).isEqualTo("redundant");
      host.run(Calls.Slf4j.class, "shop");
      assertThat(host.events()).isEqualTo(Calls.EVENTS);
      assertThat(host.ask("names")).doesNotContain("copy=", "Agent");
      assertThat(host.ask("threads")).isEqualTo("1");
      assertThat(host.err()).isEmpty();
    }
  }

  @Test
  void badRulesOfAnAppenderThatStandsByGetOneLine() throws Exception {
    Path missing = folder.resolve("none.yaml");
    try (HostJvm host =
        HostJvm.start(Jdk.tested(), WITH_APPENDER, AGENT, APPENDER, "-Drules=" + missing)) {
      host.run(Calls.Slf4j.class, "shop");
      host.awaitCensus();
      assertThat(host.events()).isEqualTo(Calls.EVENTS);
      assertThat(host.err()).hasLineCount(1).contains("none.yaml");
    }
  }

  @Test
  void theAgentsOwnRulesOutrankAnAppenders() throws Exception {
    Path rules = Files.writeString(folder.resolve("own.yaml"), "types: [{name: own, weight: 3}]");
    String agent = AGENT + "=rules=" + rules;
    try (HostJvm host = HostJvm.start(Jdk.tested(), WITH_APPENDER, agent, agent, APPENDER)) {
      host.run(Calls.Slf4j.class, "shop");
      host.awaitCensus();
      assertThat(host.report().get("weight").getAsLong()).isEqualTo(3 * Calls.EVENTS);
    }
  }

  @ParameterizedTest
  @MethodSource(JDKS)
  void mainCanStillChooseItsLogManager(Jdk jdk) {
    String manager = JulScenarios.OwnManager.class.getName();
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(""), AGENT + "=rules=hosts/rules.yaml")) {
      host.ask("set", "java.util.logging.manager", manager);
      assertThat(host.run(JulScenarios.Print.class, "INFO")).isEqualTo(manager);
      host.run(Calls.Jul.class, "shop");
      assertThat(host.assertCensusEqualsOutput()).isEqualTo(Calls.EVENTS);
      assertThat(host.err()).isEmpty();
    }
  }

  /** As the command line does: from a new file each time, which is then deleted. */
  private String attachCopy(HostJvm host, String options) throws Exception {
    Path copy = Files.copy(Jars.AGENT, Files.createTempDirectory(folder, "").resolve("agent.jar"));
    try {
      return host.attach(copy, options);
    } finally {
      Files.delete(copy);
    }
  }
}
