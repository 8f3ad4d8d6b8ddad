package dev.logcensus.hosts.app;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** After all other scenarios. */
final class Ending extends Scenarios {
  @Scenario
  void noInternalErrorHappened() {
    assertThat(CensusProbe.local().attribute("LastInternalError")).isEqualTo("");
  }

  @Scenario
  void noPortIsOpen() throws IOException {
    Path process = Path.of("/proc/self");
    if (!Files.exists(process)) {
      return;
    }
    List<String> sockets = new ArrayList<>();
    for (String protocol : List.of("tcp", "tcp6", "udp", "udp6")) {
      Path table = process.resolve("net").resolve(protocol);
      for (String line : Files.exists(table) ? Files.readAllLines(table) : List.<String>of()) {
        sockets.add("socket:[" + line.strip().split("\\s+", -1)[9] + "]");
      }
    }
    try (Stream<Path> descriptors = Files.list(process.resolve("fd"))) {
      for (Path descriptor : descriptors.toList()) {
        try {
          assertThat(Files.readSymbolicLink(descriptor).toString()).isNotIn(sockets);
        } catch (NoSuchFileException closedMeanwhile) {
          // Then it is no open port.
        }
      }
    }
  }

  /** A failure in the hook goes to standard error, which the test expects to be empty. */
  @Scenario
  void shutdownHooksMayLogAndStopTheFramework() {
    framework.configure(Setup.plain().census("unattached"));
    Runnable hook =
        () -> {
          CensusProbe census = CensusProbe.local();
          framework.logger("hook").info("Closing {}", "the pool");
          assertThat(lines("hook")).containsExactly("INFO Closing {}: 1");
          framework.stop();
          assertThat(censusThreads()).isZero();
          assertThat(census.names("*")).isEmpty();
          framework.logger("hook").info("Closed");
        };
    Runtime.getRuntime().addShutdownHook(new Thread(hook));
  }
}
