package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Builds a copy of {@code examples/gate} with Maven, as its developers would, and edits its code.
 */
class GateExampleIT {
  private static final String SOURCES = "src/main/java/com/shop/billing/";

  @TempDir Path folder;
  private Path project;

  @Test
  void aNewErrorOrThrowSiteFailsTheBuildUntilItsLineIsAdded() throws IOException {
    project = folder.resolve("the gate");
    copyExample();
    Path file = project.resolve("known-statements.txt");
    List<String> known = Files.readAllLines(file);

    assertThat(verify().succeeds().out()).contains("from 3 instances", "Nothing is new");
    assertThat(logcensus("known", "target/logcensus", "--level", "warn").out().lines())
        .containsExactlyElementsOf(known);

    // The edits also move a known statement and a known throw site, which must not make them new.
    int error =
        insert(
            "Billing.java",
            "    if (cents > paid) {",
            "    log.error(\"No ledger for \" + customer);");
    int thrown =
        insert(
            "Bank.java",
            "  void withdraw",
            "  void screen(int cents) { if (cents > LIMIT) throw new IllegalStateException(); }");
    edit("Bank.java", "checkAmount(cents);", "checkAmount(cents); screen(cents);");
    Cli failed = verify();

    assertThat(failed.exit()).as(failed.out()).isEqualTo(1);
    assertThat(failed.out())
        .contains(
            "New (2)",
            "BUILD FAILURE",
            "at com.shop.billing.Billing.refund(Billing.java:" + error + ")")
        .contains(
            "new cause: java.lang.IllegalStateException at com.shop.billing.Bank.screen(Bank.java:"
                + thrown
                + ")")
        .containsPattern("\n[0-9a-f]{8}  ERROR  com.shop.billing.Billing  No ledger for <\\*>");
    List<String> toAdd = failed.out().lines().filter(line -> line.startsWith("ERROR ")).toList();
    assertThat(toAdd).hasSize(2);

    String accept =
        failed.out().lines().filter(line -> line.startsWith("Or run: ")).findFirst().orElseThrow();
    logcensus((Object[]) accept.replace("Or run: logcensus ", "").split(" ", -1));
    assertThat(Files.readAllLines(file))
        .hasSize(known.size() + 2)
        .containsAll(known)
        .containsAll(toAdd);
    logcensus("diff", file, "target/logcensus", "--level", "warn", "--fail-on", "new");
  }

  /** Without what a build in the checkout may have left. */
  private void copyExample() throws IOException {
    Path example = Cli.ROOT.resolve("examples/gate");
    try (Stream<Path> paths = Files.walk(example)) {
      for (Path path : paths.filter(it -> !it.startsWith(example.resolve("target"))).toList()) {
        Files.copy(path, project.resolve(example.relativize(path)));
      }
    }
  }

  /** Needs no installed artifact of ours, and the network only if this build may use it. */
  private Cli verify() {
    List<String> command =
        new ArrayList<>(
            List.of(
                Path.of(System.getProperty("maven.home"), "bin", "mvn").toString(),
                "--batch-mode",
                "-Dmaven.repo.local=" + System.getProperty("maven.repository"),
                "-Dlogcensus.agent=" + Cli.ROOT.resolve("agent/target/logcensus-agent.jar"),
                "-Dlogcensus.cli=" + Cli.ROOT.resolve("cli/target/logcensus.jar"),
                "verify"));
    if (System.getProperty("maven.network").equals("offline=true")) {
      command.add("--offline");
    }
    ProcessBuilder builder = new ProcessBuilder(command).directory(project.toFile());
    builder.environment().put("JAVA_HOME", Jdk.current().home().toString());
    builder.environment().merge("JAVA_TOOL_OPTIONS", " -XX:TieredStopAtLevel=1", String::concat);
    Cli build = Cli.finish(builder);
    return new Cli(build.exit(), build.out(), build.out() + build.err());
  }

  private Cli logcensus(Object... arguments) {
    return Cli.finish(Cli.command(Map.of(), arguments).directory(project.toFile())).succeeds();
  }

  /** Inserts a line before the one that begins so, and returns its number. */
  private int insert(String source, String before, String line) throws IOException {
    String text = edit(source, before, line + "\n" + before);
    return (int) text.substring(0, text.indexOf(before)).lines().count() + 1;
  }

  /** Returns the text as it was. */
  private String edit(String source, String old, String replacement) throws IOException {
    Path file = project.resolve(SOURCES + source);
    String text = Files.readString(file);
    assertThat(text).contains(old);
    Files.writeString(file, text.replace(old, replacement));
    return text;
  }
}
