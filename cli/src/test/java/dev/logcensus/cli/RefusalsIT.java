package dev.logcensus.cli;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.logcensus.cli.attach.JvmMemory;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Each process that cannot be read gets the cause and the way out, and is left unharmed. */
@EnabledOnOs(OS.LINUX)
class RefusalsIT {
  @Test
  void aWrongPid() {
    Cli.run("top", 99_999_999).fails(3, "no process has the pid 99999999", "logcensus ps");
  }

  @Test
  void anotherProgram() {
    try (Child cat = Child.start(new ProcessBuilder("cat"))) {
      Cli.run("top", cat.pid()).fails(3, "(cat) is not a JVM");

      cat.tell("alive");
      assertThat(cat.awaitLine("alive")).isEqualTo("alive");
    }
  }

  @Test
  void anotherProgramWithThePidOfAKilledJvm() throws IOException {
    // Like nginx, this program takes the attach signal as an order to stop.
    String script = "trap 'exit 1' QUIT; echo ready; while read -r line; do echo $line; done";
    try (Child shop = Cli.shop(Jdk.current(), "burst");
        Child server = Child.start(new ProcessBuilder("sh", "-c", script))) {
      server.awaitLine("ready");
      Path folder = Path.of("/tmp/hsperfdata_" + System.getProperty("user.name"));
      Path leftBehind = folder.resolve(Long.toString(server.pid()));
      Files.copy(folder.resolve(Long.toString(shop.pid())), leftBehind, REPLACE_EXISTING);
      try {
        Cli.run("top", server.pid()).fails(3, "(sh) is not a JVM");
        assertThat(Cli.run("ps").succeeds().out())
            .containsPattern("(?m)^ *" + shop.pid() + " ")
            .doesNotContainPattern("(?m)^ *" + server.pid() + " ");
      } finally {
        Files.deleteIfExists(leftBehind);
      }

      server.tell("alive");
      assertThat(server.awaitLine("alive")).isEqualTo("alive");
    }
  }

  @Test
  void attachDisabledWhereOnlyTheCommandLineTells() throws IOException {
    try (Child shop =
        Cli.shop(Jdk.current(), "burst", "-XX:+DisableAttachMechanism", "-XX:-UsePerfData")) {
      Path socket = Path.of("/tmp/.java_pid" + shop.pid());
      Files.deleteIfExists(socket);
      Cli.run("top", shop.pid()).fails(3, "-XX:+DisableAttachMechanism", "-javaagent");

      Files.createFile(socket); // as a killed JVM with the same pid leaves it
      Cli.run("top", shop.pid()).fails(3, "-XX:+DisableAttachMechanism", "-javaagent");
      Files.delete(socket);

      assertUndisturbed(shop);
    }
  }

  @Test
  void aJvmThatTheSignalWouldEnd() throws IOException {
    try (Child shop = Cli.shop(Jdk.current(), "burst", "-Xrs")) {
      Files.delete(Path.of("/tmp/.java_pid" + shop.pid())); // as a cleaner of /tmp does

      Cli.run("top", shop.pid()).fails(3, "-Xrs");

      assertUndisturbed(shop);
    }
  }

  @Test
  void aJvmWithNoRoomForTheAgent() {
    Map<String, String> limits =
        Map.of("-XX:MaxMetaspaceSize=12m", "of metaspace left", "-Xmx40m", "of heap left");
    limits.forEach(
        (limit, cause) -> {
          try (Child shop = Cli.shop(Jdk.current(), "hold", limit, "-XX:+ExitOnOutOfMemoryError")) {

            Cli.run("top", shop.pid()).fails(3, cause, "was left as it is");

            assertUndisturbed(shop);
          }
        });
  }

  @Test
  void theAgentStaysWithinTheRoomThatIsCheckedFor() {
    for (Jdk jdk : Jdk.all()) {
      // Without class data sharing, every class takes metaspace.
      try (Child shop = Cli.shop(jdk, "burst", "-Xshare:off", "-XX:+UseSerialGC")) {
        JvmMemory.MemoryNeed before = used(shop, "before");
        Cli.run("top", shop.pid()).succeeds();
        shop.tell("burst");
        Cli.run("top", shop.pid()).succeeds();
        JvmMemory.MemoryNeed attached = used(shop, "attached");

        assertThat(attached.metaspace() - before.metaspace())
            .as("%s", jdk)
            .isBetween(1L, JvmMemory.AGENT.metaspace());
        assertThat(attached.heap() - before.heap())
            .as("%s", jdk)
            .isLessThan(JvmMemory.AGENT.heap());
      }
    }
  }

  private static JvmMemory.MemoryNeed used(Child shop, String moment) {
    shop.tell("memory " + moment);
    String[] words = shop.awaitLine("used " + moment).split(" ", -1);
    return new JvmMemory.MemoryNeed(Long.parseLong(words[2]), Long.parseLong(words[3]));
  }

  @Test
  void java8IsPointedToItsLogFile(@TempDir Path folder) throws IOException {
    Optional<Jdk> old = Jdk.find(8);
    assumeTrue(old.isPresent(), "skipped, since there is no JDK 8. JDK8_HOME names one.");
    Path source =
        Files.writeString(
            folder.resolve("Echo.java"),
            "class Echo { public static void main(String[] a) throws Exception { System.out.println(\"up\"); System.in.read(); } }");
    Cli.finish(new ProcessBuilder(old.get().tool("javac").toString(), source.toString()))
        .succeeds();
    String agent = "-javaagent:" + Cli.ROOT.resolve("agent/target/logcensus-agent.jar");
    try (Child app = Child.java(old.get(), List.of(agent, "-cp", folder.toString(), "Echo"))) {
      app.awaitLine("up");

      Cli.run("top", app.pid()).fails(3, "is Java 8", "top app.log --classpath");

      assertThat(Cli.run("ps").succeeds().out()).containsPattern(app.pid() + " .* no +Echo\n");
      assertThat(app.out()).hasLineCount(1);
      assertThat(app.err())
          .contains("is not counting: it needs Java 11", "top app.log --classpath")
          .hasLineCount(1);
    }
  }

  @Test
  void aJvmWithUsersOfItsOwn() {
    String namespace = "setpriv " + Container.USER + " unshare --map-root-user ";
    assumeTrue(
        Cli.finish(new ProcessBuilder("sh", "-c", namespace + "true")).exit() == 0,
        "skipped, since this user may not make a user namespace for another");
    // The JDK's debugger is a JVM that needs no file of ours, which that user might not read.
    try (Child jvm =
        Child.start(
            new ProcessBuilder(
                "sh",
                "-c",
                "cd /; exec " + namespace + "\"$0\"",
                Jdk.current().tool("jdb").toString()))) {
      jvm.awaitLine("Initializing");

      Cli.run("top", jvm.pid()).fails(3, "has users of its own", "nsenter --user");

      assertThat(jvm.out()).doesNotContain("Full thread dump");
    }
  }

  @Test
  void anotherUsersJvm(@TempDir Path folder) throws IOException {
    assumeTrue("root".equals(System.getProperty("user.name")), "only root can be a second user");
    Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxr-xr-x"));
    Path jar = Files.copy(Cli.ROOT.resolve("cli/target/logcensus.jar"), folder.resolve("cli.jar"));
    try (Child shop = Cli.shop(Jdk.current(), "burst")) {
      ProcessBuilder asNobody =
          new ProcessBuilder(
              "setpriv",
              "--reuid=65534",
              "--regid=65534",
              "--clear-groups",
              Jdk.current().tool("java").toString(),
              "-XX:-UsePerfData",
              "-jar",
              jar.toString(),
              "top",
              Long.toString(shop.pid()));

      Cli.finish(asNobody.directory(folder.toFile())).fails(3, "another user", "sudo -u root");
    }
  }

  /** It still runs, and has printed no thread dump. */
  private static void assertUndisturbed(Child shop) {
    shop.tell("ping");
    shop.awaitLine("done ping");
    assertThat(shop.out()).hasLineCount(2);
  }
}
