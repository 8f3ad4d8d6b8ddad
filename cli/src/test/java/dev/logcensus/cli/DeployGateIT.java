package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class DeployGateIT {
  @TempDir Path folder;

  /** Ten million INFO events, some of them built text that comes too fast to examine. */
  public static final class Release {
    private Release() {}

    public static void main(String[] arguments) throws ReflectiveOperationException {
      Shop.addAppender();
      Logger log = LoggerFactory.getLogger("com.shop.Orders");
      for (int i = 0; i < 10_000_000; i++) {
        if (i % 50 == 0) {
          log.info("Shipped order " + i);
        } else {
          log.info("Looked up {}", "a product");
        }
        if (i == 5_000_001 && arguments[0].equals("broken")) {
          log.error("Lost order " + i);
        }
      }
    }
  }

  @Test
  void oneNewErrorInTenMillionEventsFailsTheGateAndARestartPasses() throws IOException {
    Path first = run("first");

    Cli restart = Cli.run("diff", first, run("again"), "--fail-on", "new", "--json");
    Cli broken = Cli.run("diff", first, run("broken"), "--fail-on", "new", "--json");

    assertThat(restart.json().getAsJsonObject("after").get("events")).hasToString("10000000");
    assertThat(broken.exit()).isEqualTo(1);
    JsonObject diff = JsonParser.parseString(broken.out()).getAsJsonObject();
    assertThat(diff.getAsJsonArray("new"))
        .extracting(change -> change.getAsJsonObject().get("template").getAsString())
        .containsExactly("Lost order <*>");
  }

  private Path run(String name) throws IOException {
    return run(Release.class, folder, name);
  }

  /** Runs a program with the name as its argument, and returns the folder of its snapshots. */
  static Path run(Class<?> program, Path folder, String name) throws IOException {
    Path rules =
        Files.writeString(folder.resolve(name + ".yaml"), "snapshots:\n  directory: " + name);
    String classPath =
        Child.classPath(
            Child.locationOf(program),
            Child.locationOf(Logger.class),
            Child.locationOf(ch.qos.logback.core.Appender.class),
            Child.locationOf(ch.qos.logback.classic.Logger.class),
            Cli.ROOT.resolve("appender/target/logcensus-appender.jar"));
    List<String> arguments =
        List.of("-Dlogcensus.rules=" + rules, "-cp", classPath, program.getName(), name);
    try (Child release = Child.java(Jdk.current(), arguments)) {
      release.awaitSuccess();
      assertThat(release.err()).isEmpty();
    }
    return folder.resolve(name);
  }
}
