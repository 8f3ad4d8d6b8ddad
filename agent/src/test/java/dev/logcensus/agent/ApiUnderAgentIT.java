package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.soon;
import static org.assertj.core.api.Assertions.assertThat;

import com.shop.ApiUser;
import com.shop.Calls;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import org.junit.jupiter.api.Test;

/** The Java API and the Micrometer meters follow whichever census counts. */
class ApiUnderAgentIT {
  private static final String CLASS_PATH =
      Jars.classPath(Jars.LOGBACK + " micrometer-core micrometer-commons")
          + File.pathSeparator
          + Jars.APPENDER;

  @Test
  void anAgentThatIsAttachedDetachedAndAttachedAgain() throws Exception {
    try (HostJvm host = HostJvm.start(Jdk.tested(), CLASS_PATH)) {
      awaitAnswer(host, false, 0, "[]");
      host.attach(Jars.AGENT, "");
      host.run(Calls.Slf4j.class, "first");
      awaitAnswer(host, true, Calls.EVENTS, "[first]");

      host.ask("watch");
      host.attach(Jars.AGENT, "detach");
      host.run(Calls.Slf4j.class, "unseen");
      awaitAnswer(host, false, 0, "[first]");
      assertThat(host.ask("collected")).isEqualTo("true");

      host.attach(Jars.AGENT, "");
      host.run(Calls.Slf4j.class, "second");
      awaitAnswer(host, true, Calls.EVENTS, "[first, second]");
      assertThat(host.err()).isEmpty();
    }
  }

  @Test
  void anAgentBesideAnAppenderThatTakesOver() throws Exception {
    String appender = "-Dlogback.configurationFile=hosts/logback-census.xml";
    try (HostJvm host = HostJvm.start(Jdk.tested(), CLASS_PATH, HostJvm.AGENT, appender)) {
      awaitAnswer(host, true, 0, "[]");
      host.run(Calls.Slf4j.class, "first");
      awaitAnswer(host, true, Calls.EVENTS, "[first]");

      host.attach(Jars.AGENT, "detach");
      host.run(Calls.Slf4j.class, "second");
      host.run(Calls.Slf4j.class, "second");
      awaitAnswer(host, true, 2 * Calls.EVENTS, "[first, second]");
      assertThat(host.err()).isEmpty();
    }
  }

  private static void awaitAnswer(HostJvm host, boolean counting, long events, String heard) {
    String expected =
        "counting %s, ranked %d, metered %d, heard %s".formatted(counting, events, events, heard);
    soon(() -> assertThat(host.run(ApiUser.class, "")).isEqualTo(expected));
  }
}
