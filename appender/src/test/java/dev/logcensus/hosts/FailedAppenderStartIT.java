package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.logcensus.hosts.boot.FailingStart;
import dev.logcensus.testkit.Child;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Whatever stops an appender's start, the application runs on and nothing of the census stays. */
class FailedAppenderStartIT {
  @ParameterizedTest
  @MethodSource("dev.logcensus.hosts.ApiIT#hosts")
  void anMBeanServerThatRefuses(Host host) {
    assertNothingIsLeft(
        host.with(
            "-Djavax.management.builder.initial=" + FailingStart.RefusingServers.class.getName()));
  }

  @ParameterizedTest
  @MethodSource("dev.logcensus.hosts.ApiIT#hosts")
  void aSecurityManagerThatTrustsAllButOurJar(Host host, @TempDir Path folder) throws IOException {
    assumeTrue(host.jdk().version() < 24, "later versions have no security manager");
    List<String> grants =
        host.withJarsOf(FailingStart.class).jars().stream()
            .map(jar -> Path.of(host.jdk().runnable(jar.toString())))
            .map(
                jar ->
                    "grant codeBase \"%s\" { permission java.security.AllPermission; };"
                        .formatted(jar.toUri()))
            .toList();
    Path policy = Files.write(folder.resolve("policy"), grants);
    assertNothingIsLeft(host.with("-Djava.security.manager", "-Djava.security.policy=" + policy));
  }

  private static void assertNothingIsLeft(Host host) {
    try (Child child = host.start(FailingStart.class)) {
      assertThat(child.awaitSuccess()).contains("left: [][]");
      assertThat(child.out() + child.err()).contains("logcensus could not start");
    }
  }
}
