package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

@DisabledOnOs(OS.WINDOWS)
class RemoteIT {
  private static final String JMX = "-Dcom.sun.management.jmxremote.";

  @Test
  void credentialsComeFromTheEnvironmentOrAFile(@TempDir Path folder) throws IOException {
    Path passwords = Files.createTempFile(folder, "passwords", ""); // for the owner only
    Files.writeString(passwords, "ops hunter2\nguest guest\n");
    Path access = Files.writeString(folder.resolve("access"), "ops readwrite\nguest readonly\n");
    Path mine = Files.writeString(folder.resolve("mine"), "ops hunter2\n");
    int port = Ports.free();
    String address = "127.0.0.1:" + port;
    String url = "service:jmx:rmi:///jndi/rmi://" + address + "/jmxrmi";
    try (Child shop =
        Cli.shop(
            Jdk.current(),
            "burst",
            JMX + "host=127.0.0.1",
            JMX + "port=" + port,
            JMX + "ssl=false",
            JMX + "password.file=" + passwords,
            JMX + "access.file=" + access)) {
      Cli.run("top", address, "--credentials", mine).fails(3, "no census runs", "top <pid>");
      shop.tell("appender");
      shop.awaitLine("done appender");

      assertThat(Cli.run(user("ops", "hunter2"), "top", address, "--json").json().has("statements"))
          .isTrue();
      assertThat(Cli.run("top", url, "--credentials", mine).succeeds().out()).startsWith(url);
      Cli.run("top", address).fails(3, "asks for credentials", "LOGCENSUS_JMX_USER");
      Cli.run(user("guest", "guest"), "top", address).fails(3, "readwrite");
      Cli wrong = Cli.run(user("ops", "hunter3"), "top", address);
      wrong.fails(3, "refused the credentials");
      assertThat(wrong.err()).doesNotContain("hunter3");
    }
  }

  @Test
  void aSilentPortTimesOut() throws IOException {
    try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Cli.run("top", "127.0.0.1:" + silent.getLocalPort(), "--timeout", "0.5")
          .fails(3, "did not answer", "--timeout");
    }
  }

  private static Map<String, String> user(String name, String password) {
    return Map.of("LOGCENSUS_JMX_USER", name, "LOGCENSUS_JMX_PASSWORD", password);
  }
}
