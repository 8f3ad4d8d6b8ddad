package dev.logcensus.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.InstanceOfAssertFactories.STRING;

import com.shop.Calls;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import org.junit.jupiter.api.Test;

class Log4j3IT {
  private static final String LOG4J3 =
      "log4j-api log4j-core-3.0.0-beta3 log4j-kit-3.0.0-beta3 log4j-plugins-3.0.0-beta3";

  @Test
  void theAppenderSaysInOneLineThatItNeedsLog4j2() {
    try (HostJvm host =
        HostJvm.start(
            Jdk.tested(),
            Jars.classPath(LOG4J3) + File.pathSeparator + Jars.APPENDER,
            "-Dlog4j.configuration.location=hosts/log4j3.xml")) {
      host.run(Calls.Log4j2.class, "shop");
      assertThat(host.ask("threads")).isEqualTo("0");
      host.terminate();

      assertThat(host.out().lines().filter(line -> line.startsWith("OUT "))).hasSize(Calls.EVENTS);
      assertThat((host.out() + host.err()).lines().filter(line -> !line.matches("OUT .*|<.*")))
          .singleElement(STRING)
          .contains("needs Log4j 2");
    }
  }
}
