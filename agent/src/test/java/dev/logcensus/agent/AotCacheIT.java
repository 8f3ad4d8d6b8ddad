package dev.logcensus.agent;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.shop.Calls;
import com.shop.JulScenarios;
import dev.logcensus.testkit.Jdk;
import java.nio.file.Path;
import java.util.Optional;
import java.util.spi.ToolProvider;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class AotCacheIT {
  @Test
  void aCacheThatWasTrainedAsTheManualSaysIsUsedUnderTheAgent(@TempDir Path folder) {
    Optional<Jdk> jdk = Jdk.all().stream().filter(it -> it.version() >= 25).findFirst();
    assumeTrue(jdk.isPresent(), "needs JDK 25");
    // A cache can be made for jars only.
    String jar = folder.resolve("host.jar").toString();
    ToolProvider.findFirst("jar")
        .orElseThrow()
        .run(System.out, System.err, "cf", jar, "-C", Jars.HOST_CLASSES.toString(), "com");
    Path cache = folder.resolve("host.aot");
    try (HostJvm training =
        HostJvm.start(
            jdk.get(), jar, "--add-modules=java.instrument", "-XX:AOTCacheOutput=" + cache)) {
      training.run(Calls.Jul.class, "jul");
      training.terminate();
    }

    // In this mode the JVM refuses to start if it cannot use the cache.
    try (HostJvm host =
        HostJvm.start(jdk.get(), jar, "-XX:AOTMode=on", "-XX:AOTCache=" + cache, HostJvm.AGENT)) {
      host.run(JulScenarios.Print.class, "INFO");
      host.run(Calls.Jul.class, "jul");
      host.awaitCensus();
      assertThat(host.events()).isEqualTo(Calls.EVENTS);
    }
  }
}
