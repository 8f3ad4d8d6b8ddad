package dev.logcensus.cli;

import static dev.logcensus.cli.Container.PRIVATE_TMP;
import static dev.logcensus.cli.Container.ROOT_WITHOUT_PTRACE;
import static dev.logcensus.cli.Container.USER;
import static dev.logcensus.testkit.CensusProbe.rows;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import dev.logcensus.cli.Container.Running;
import dev.logcensus.cli.attach.LocalProcess;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * The command, on a runtime of java.base alone, against a slim JVM that is pid 1 of a container.
 */
@EnabledOnOs(OS.LINUX)
class ContainersIT {
  private static final String JAVA = "/jre/bin/java";

  @TempDir static Path root;
  private static Container container;

  /** Not in a BeforeAll, whose reason for skipping the build would not print. */
  @BeforeEach
  void build() throws IOException {
    if (container == null) {
      container = Container.in(root);
    }
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"the host", "a debug container", "a debug container as root", "its own container"})
  void everyCommandWorksFrom(String place) {
    try (Running shop = container.shop(PRIVATE_TMP, JAVA)) {
      Function<String, Cli> run =
          switch (place) {
            case "the host" -> command -> Cli.run((Object[]) command.split(" "));
            case "a debug container" -> command -> container.debug(shop, USER, command);
            case "a debug container as root" -> command -> container.debug(shop, "", command);
            default -> command -> container.exec(shop, USER, command);
          };
      long pid = place.equals("the host") ? shop.pid() : 1;
      shop.obey("console");

      assertThat(run.apply("ps").succeeds().out())
          .containsPattern("(?m)^ *" + pid + " .* 4321 +no +dev.logcensus.cli.Shop$")
          .doesNotContain("hunter2");
      assertThat(run.apply("top " + pid).succeeds().err()).contains("attached the agent");
      shop.obey("burst");
      JsonObject report = run.apply("top " + pid + " --window all --json").json();
      assertThat(report.get("events").getAsLong()).isEqualTo(128);
      String retrying = rows(report).get(1).get("id").getAsString();

      run.apply("limit " + pid + " " + retrying + " --rate 2/h").succeeds();
      shop.obey("steady");
      assertThat(
              run.apply("tail " + pid + " " + rows(report).get(2).get("id").getAsString() + " -n 1")
                  .succeeds()
                  .out())
          .startsWith("INFO Cache miss for product");
      assertThat(shop.child().out().lines().filter(line -> line.startsWith("WARN Retrying")))
          .hasSize(20 + 2);

      assertThat(run.apply("detach " + pid).succeeds().out()).startsWith("Detached");
      assertThat(new LocalProcess(shop.pid()).censuses()).isZero();
      assertThat(tmpOf(shop).toFile().list()).isSubsetOf(".java_pid1");
      assertNoThreadDump(shop);
    }
  }

  @Test
  void commandsThatStartTogetherSignalOnceAndEachGetsItsOwnAnswer() {
    try (Running shop = container.shop(PRIVATE_TMP, JAVA)) {
      List<String> windows = List.of("1m", "5m", "1h");
      List<CompletableFuture<Cli>> runs =
          windows.stream()
              .map(
                  window ->
                      CompletableFuture.supplyAsync(
                          () -> Cli.run("top", shop.pid(), "--json", "-w", window),
                          task -> new Thread(task).start()))
              .toList();

      assertThat(runs).map(run -> run.join().json().get("window").getAsString()).isEqualTo(windows);
      assertNoThreadDump(shop);
    }
  }

  @Test
  void twoPodsAreSummed() {
    try (Running one = container.shop(PRIVATE_TMP, JAVA);
        Running two = container.shop(PRIVATE_TMP, "/bare/bin/java")) {
      two.obey("appender");
      assertThat(Cli.run("top", one.pid(), two.pid()).succeeds().err())
          .contains("attached the agent to JVM " + one.pid())
          .doesNotContain("JVM " + two.pid());
      one.obey("burst");
      two.obey("burst");

      JsonObject sum = Cli.run("top", one.pid(), two.pid(), "--json").json();
      assertThat(sum.get("events").getAsLong()).isEqualTo(256);
      assertThat(rows(sum)).hasSize(4);
      assertThat(
              Cli.run(
                      "count",
                      one.pid(),
                      two.pid(),
                      rows(sum).get(0).get("id").getAsString(),
                      "--json")
                  .json()
                  .toString())
          .contains("\"events\":14");
      assertNeverSignalled(two);
    }
  }

  @Test
  void theAgentFromTheEnvironmentFollowsAConfigMap() throws IOException {
    String mount =
        PRIVATE_TMP
            + " && mkdir tmp/..1 && echo {} >tmp/..1/rules.yaml && ln -s ..1 tmp/..data && ln -s ..data/rules.yaml tmp";
    try (Running shop =
        container.shop(
            mount,
            "env JAVA_TOOL_OPTIONS=-javaagent:/logcensus-agent.jar=rules=/tmp/rules.yaml "
                + JAVA)) {
      assertThat(container.debug(shop, USER, "limit 1").succeeds().out())
          .contains("No limit is set");

      Path tmp = tmpOf(shop);
      Files.writeString(
          Files.createDirectory(tmp.resolve("..2")).resolve("rules.yaml"),
          "limits: [{traces: 1/m}]");
      Files.move(
          Files.createSymbolicLink(tmp.resolve("..new"), Path.of("..2")),
          tmp.resolve("..data"),
          StandardCopyOption.ATOMIC_MOVE);

      await()
          .atMost(Duration.ofMinutes(1))
          .untilAsserted(
              () -> assertThat(container.debug(shop, USER, "limit 1").out()).contains("1/m"));
      assertNeverSignalled(shop);
    }
  }

  @Test
  void rulesMustBeWhereTheJvmCanReadThem(@TempDir Path folder) throws IOException {
    Path rules = Files.writeString(folder.resolve("rules.yaml"), "types: [{name: all, weight: 7}]");
    try (Running shop = container.shop(PRIVATE_TMP, JAVA)) {
      Cli.run("top", shop.pid(), "--rules", rules)
          .fails(3, "cannot see " + rules, tmpOf(shop).toString());

      Cli.run("top", shop.pid(), "--rules", Files.copy(rules, tmpOf(shop).resolve("rules.yaml")))
          .succeeds();
      assertThat(Cli.run("explain", shop.pid(), "a.B", "info").succeeds().out())
          .contains("all", "7");
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "true|its user may not write there",
        "mount -t tmpfs -o ro tmpfs tmp|Read-only file system",
        "mount -t tmpfs -o size=64k tmpfs tmp|No space left"
      })
  void aTmpThatCannotBeUsed(String mountTmp, String cause) {
    try (Running shop = container.shop(mountTmp, JAVA)) {
      container.debug(shop, "", "top 1").fails(3, "cannot use /tmp of JVM 1", cause, "emptyDir");

      assertNeverSignalled(shop);
    }
  }

  @Test
  void aCommandWithoutTheRights() {
    try (Running shop = container.shop(PRIVATE_TMP, JAVA)) {
      container
          .debug(shop, ROOT_WITHOUT_PTRACE, "top 1")
          .fails(3, "SYS_PTRACE", "--profile=general", "setpriv --reuid 4321 --regid 4321");
      container
          .debug(shop, "--reuid=99 --regid=99 --clear-groups", "top 1")
          .fails(3, "another user", "runAsUser: 4321");
      container
          .debug(shop, "--reuid=4321 --regid=99 --clear-groups", "top 1")
          .fails(3, "runAsGroup: 4321");
      container.debug(shop, "--bounding-set=-chown", "top 1").fails(3, "CHOWN", "setpriv");
      container
          .debug(shop, "--bounding-set=-kill", "top 1")
          .fails(3, "cannot send the attach signal", "setpriv");
      container
          .exec(shop, ROOT_WITHOUT_PTRACE, "top 1")
          .fails(3, "environment is hidden", "setpriv");
      assertThat(container.debug(shop, ROOT_WITHOUT_PTRACE, "ps").succeeds().out())
          .contains(Shop.class.getName());
      assertNeverSignalled(shop);

      shop.obey("appender");
      shop.obey("burst");
      assertThat(
              container
                  .exec(shop, ROOT_WITHOUT_PTRACE, "top 1 --json")
                  .json()
                  .get("events")
                  .getAsLong())
          .isEqualTo(128);
    }
  }

  @Test
  void twoContainersThatShareTmpAreToldApart(@TempDir Path tmp) {
    String share = "chmod 1777 %1$s && mount --bind %1$s tmp".formatted(tmp);
    try (Running one = container.shop(share, JAVA);
        Running two = container.shop(share, JAVA)) {
      Cli.run("top", one.pid()).succeeds();
      Cli.run("top", two.pid()).succeeds();

      Cli.run("detach", one.pid()).succeeds();

      assertThat(new LocalProcess(one.pid()).censuses()).isZero();
      assertThat(new LocalProcess(two.pid()).censuses()).isOne();
      assertNoThreadDump(one);
      assertNoThreadDump(two);
    }
  }

  @Test
  void noJvmIsChangedIfAnotherTargetIsMissing() {
    try (Running shop = container.shop(PRIVATE_TMP, JAVA)) {
      Cli.run("top", shop.pid(), "missing.log").fails(3, "missing.log", "no such file");

      assertNeverSignalled(shop);
    }
  }

  @Test
  void attachDisabledInAFileOfOptions() throws IOException {
    String write =
        PRIVATE_TMP
            + " && echo '-XX:+DisableAttachMechanism' >tmp/inner"
            + " && echo '-XX:-UsePerfData -XX:VMOptionsFile=/tmp/inner # policy' >tmp/options";
    try (Running shop = container.shop(write, JAVA + " @tmp/options")) {
      container.debug(shop, USER, "top 1").fails(3, "-XX:+DisableAttachMechanism");
      Files.delete(tmpOf(shop).resolve("inner"));
      container.debug(shop, USER, "top 1").fails(3, "a file of its options is gone");

      assertNeverSignalled(shop);
    }
  }

  @Test
  void aRuntimeThatCannotTakeAnAgent() {
    try (Running shop = container.shop(PRIVATE_TMP, "/bare/bin/java")) {
      container.debug(shop, USER, "top 1").fails(3, "lacks the module java.instrument", "appender");
      container.debug(shop, USER, "top 127.0.0.1:9010").fails(3, "java.management.rmi");

      assertNoThreadDump(shop);
    }
  }

  private static Path tmpOf(Running shop) {
    return Path.of("/proc/" + shop.pid() + "/root/tmp");
  }

  private static void assertNeverSignalled(Running shop) {
    assertNoThreadDump(shop);
    assertThat(tmpOf(shop).resolve(".java_pid1")).doesNotExist();
  }

  private static void assertNoThreadDump(Running shop) {
    shop.obey("last ping" + System.nanoTime());
    assertThat(shop.child().out()).doesNotContain("Full thread dump");
    assertThat(shop.child().err()).doesNotContain("Exception");
  }
}
