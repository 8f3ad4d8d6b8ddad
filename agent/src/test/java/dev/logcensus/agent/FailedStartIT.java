package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.AGENT;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.shop.Calls;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.jar.JarFile;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Whatever is wrong, the application gets one line and runs on. */
class FailedStartIT {
  @TempDir Path folder;

  @ParameterizedTest
  @CsvSource({"rule=a.yaml, no option 'rule=a.yaml'", "detach, for a JVM that is running"})
  void aBadOption(String option, String cause) {
    assertNotCounting(AGENT + "=" + option, cause);
  }

  @Test
  void aJarThatLacksAClass() throws IOException {
    Path damaged = Files.copy(Jars.AGENT, folder.resolve("agent.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(damaged)) {
      Files.delete(jar.getPath("dev/logcensus/agent/Linker.class"));
    }
    assertNotCounting("-javaagent:" + damaged, "Linker");
  }

  @Test
  void aSecurityManagerThatForbidsEverything() {
    assumeTrue(Jdk.tested().version() < 24, "later versions have no security manager");
    try (HostJvm host =
        HostJvm.start(Jdk.tested(), Jars.classPath(""), "-Djava.security.manager", AGENT)) {
      assertThat(host.ask("get", "file.separator")).isEqualTo(File.separator);
      assertThat(host.err().lines().filter(line -> !line.startsWith("WARNING: ")))
          .singleElement()
          .asString()
          .startsWith("logcensus is not counting: the security manager forbids it");
    }
  }

  @Test
  void aRuntimeWithoutJmxCountsAndSaysWhatIsMissing() {
    List<String> arguments = List.of("--limit-modules", "java.instrument", AGENT, "-version");
    try (Child java = Child.java(Jdk.tested(), arguments)) {
      java.awaitSuccess();
      assertThat(java.err())
          .containsOnlyOnce("logcensus")
          .startsWith("logcensus is counting, but has no MBeans");
    }
  }

  @Test
  void missingRulesLeaveTheDefaultsCounting() {
    String agent = AGENT + "=rules=" + folder.resolve("none.yaml");
    try (HostJvm host = HostJvm.start(Jdk.tested(), Jars.classPath(Jars.LOGBACK), agent)) {
      host.run(Calls.Slf4j.class, "shop");
      assertThat(host.assertCensusEqualsOutput()).isEqualTo(Calls.EVENTS);
      assertThat(host.err()).hasLineCount(1).contains("not by these rules", "none.yaml");
    }
  }

  @Test
  void theJarSuitsAnyClassPath() throws IOException {
    try (JarFile jar = new JarFile(Jars.AGENT.toFile())) {
      String premain = jar.getManifest().getMainAttributes().getValue("Premain-Class");
      byte[] bytes =
          jar.getInputStream(jar.getEntry(premain.replace('.', '/') + ".class")).readAllBytes();
      assertThat(ByteBuffer.wrap(bytes).getShort(6)).as("Java 8's version").isEqualTo((short) 52);
      assertThat(jar.stream().map(entry -> entry.getName()).filter(name -> name.endsWith(".class")))
          .allMatch(name -> name.matches("dev/logcensus/agent/.*|java/lang/Logcensus\\w+\\.class"));
    }
  }

  private static void assertNotCounting(String agent, String cause) {
    try (HostJvm host = HostJvm.start(Jdk.tested(), Jars.classPath(Jars.LOGBACK), agent)) {
      assertThat(host.run(Calls.Slf4j.class, "shop")).isEqualTo("done");
      assertThat(host.ask("get", "logcensus.agent")).startsWith("failed: ").contains(cause);
      assertThat(host.err())
          .hasLineCount(1)
          .startsWith("logcensus is not counting")
          .contains(cause);
      assertThat(host.ask("threads")).isEqualTo("0");
    }
  }
}
