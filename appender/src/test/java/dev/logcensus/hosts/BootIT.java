package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.hosts.boot.ChoosingByPlugin;
import dev.logcensus.hosts.boot.ChoosingSlowlyAndReading;
import dev.logcensus.hosts.boot.Plain;
import dev.logcensus.hosts.boot.Reading;
import dev.logcensus.testkit.Child;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** An application gets the LogManager that it chooses, and the MBeans when it wants them. */
class BootIT {
  @ParameterizedTest
  @ValueSource(
      classes = {
        Reading.class,
        ChoosingByPlugin.class,
        ChoosingSlowlyAndReading.class,
        Plain.class
      })
  void getsItsWish(Class<?> main) {
    Host logback =
        Host.logback(System.getProperty("logback.version"))
            .with("-Dlogback.configurationFile=boot/logback.xml");
    Host log4j =
        Host.log4j(System.getProperty("log4j.version"))
            .with("-Dlog4j2.configurationFile=boot/log4j2.xml");
    try (Child first = logback.start(main);
        Child second = log4j.start(main)) {
      for (Child child : List.of(first, second)) {
        assertThat(child.awaitSuccess().strip()).isEqualTo("true");
        assertThat(child.err()).isEmpty();
      }
    }
  }
}
