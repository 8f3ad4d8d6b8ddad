package dev.logcensus.cli;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Assumptions;

/**
 * Runs programs as a container runtime does, with unshare: in a read-only root of their own that
 * has a private /tmp, a Java runtime from jlink, the shop and the command line.
 */
record Container(Path root) {
  static final String USER = "--reuid=4321 --regid=4321 --clear-groups";
  static final String ROOT_WITHOUT_PTRACE = "--bounding-set=-sys_ptrace,-sys_admin";
  static final String PRIVATE_TMP = "mount -t tmpfs tmpfs tmp";

  /** Takes the root, a command that mounts its tmp, and then the arguments of setpriv. */
  private static final String ENTER =
      """
      set -e
      mount --bind "$1" "$1"
      cd "$1"
      for folder in bin dev etc lib lib64 sbin usr; do
        [ ! -e /$folder ] || { mkdir -p $folder; mount --rbind /$folder $folder; }
      done
      mount -t proc proc proc
      eval "$2"
      pivot_root . old
      cd /
      umount -l /old
      mount -o remount,bind,ro /
      shift 2
      exec setpriv "$@"
      """;

  /** Fills the folder, or skips the tests where containers cannot be made. */
  static Container in(Path root) throws IOException {
    Cli trial =
        Cli.finish(
            new ProcessBuilder(
                "sh", "-c", "unshare --pid --net --fork --mount-proc setpriv " + USER + " true"));
    Assumptions.assumeTrue(
        trial.exit() == 0,
        "skipped, since this user may not make containers with unshare: " + trial.err());
    link(root.resolve("jre"), "java.instrument,java.management");
    link(root.resolve("bare"), "java.base");
    for (String folder : List.of("app", "old", "proc", "tmp")) {
      Files.createDirectory(root.resolve(folder));
    }
    for (Path jar : Cli.shopClassPath()) {
      Cli.finish(new ProcessBuilder("cp", "-r", jar.toString(), root.resolve("app").toString()))
          .succeeds();
    }
    Files.copy(Cli.ROOT.resolve("cli/target/logcensus.jar"), root.resolve("logcensus.jar"));
    Files.copy(
        Cli.ROOT.resolve("agent/target/logcensus-agent.jar"), root.resolve("logcensus-agent.jar"));
    Cli.finish(new ProcessBuilder("chmod", "-R", "a+rX", root.toString())).succeeds();
    return new Container(root);
  }

  /** Starts the shop as pid 1, as a user without a name, and with a network of its own. */
  Running shop(String mountTmp, String java) {
    String shop =
        " -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -cp /app/*:/app/test-classes "
            + Shop.class.getName()
            + " --password=hunter2";
    Child child =
        Child.start(
            new ProcessBuilder(
                enter(
                    "unshare --pid --net --mount --fork --kill-child",
                    mountTmp,
                    USER + " " + java + shop)));
    child.tell("ping");
    child.awaitLine("done ping");
    return new Running(
        child,
        ProcessHandle.of(child.pid()).orElseThrow().children().findFirst().orElseThrow().pid());
  }

  /** A shop, and its pid on the host. */
  record Running(Child child, long pid) implements AutoCloseable {
    void obey(String order) {
      child.tell(order);
      child.awaitLine("done " + order);
    }

    @Override
    public void close() {
      child.close();
    }
  }

  /** Runs the command in the shop's own container, as kubectl exec does. */
  Cli exec(Running shop, String rights, String command) {
    String line =
        "nsenter --target %d --pid --net --mount setpriv %s %s"
            .formatted(shop.pid, rights, logcensus(command));
    return Cli.finish(new ProcessBuilder(line.split(" +")));
  }

  /**
   * Runs it in a container that shares only the shop's processes, as kubectl debug --target does.
   */
  Cli debug(Running shop, String rights, String command) {
    String namespaces = "nsenter --target " + shop.pid + " --pid unshare --mount --net";
    return Cli.finish(
        new ProcessBuilder(enter(namespaces, PRIVATE_TMP, rights + " " + logcensus(command))));
  }

  private static String logcensus(String command) {
    return "/bare/bin/java -XX:TieredStopAtLevel=1 -jar /logcensus.jar " + command;
  }

  private List<String> enter(String namespaces, String mountTmp, String program) {
    List<String> words = new ArrayList<>(List.of(namespaces.split(" ")));
    words.addAll(List.of("sh", "-c", ENTER, "sh", root.toString(), mountTmp));
    words.addAll(List.of(program.strip().split(" +")));
    return words;
  }

  private static void link(Path home, String modules) {
    Cli jlink =
        Cli.finish(
            new ProcessBuilder(
                Jdk.current().tool("jlink").toString(),
                "--add-modules",
                modules,
                "--output",
                home.toString()));
    Assumptions.assumeTrue(
        jlink.exit() == 0, "skipped, since this JDK's jlink makes no runtime: " + jlink.out());
  }
}
