package dev.logcensus.cli.input;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.logcensus.internal.base.ThreadNames;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/**
 * Reads what Linux's /proc says about a process, without signalling it. A value that cannot be read
 * is empty.
 */
public record LocalProcess(long pid) {
  /** Whether this system has Linux's /proc. */
  public static final boolean VISIBLE = Files.exists(Path.of("/proc/self/status"));

  static final LocalProcess SELF = new LocalProcess(ProcessHandle.current().pid());

  private static final int SIGQUIT_BIT = 1 << 2;
  private static final String JVM_LIBRARY = "/libjvm.so";

  static boolean isPid(String target) {
    return target.matches("\\d{1,18}");
  }

  /**
   * Counts the censuses in the process. Each runs one thread, whether or not its MBeans are
   * registered yet.
   */
  public int censuses() {
    try (Stream<Path> threads = Files.list(file("task"))) {
      return (int)
          threads
              .filter(thread -> read(thread.resolve("comm")).strip().equals(ThreadNames.CENSUS))
              .count();
    } catch (IOException | UncheckedIOException ended) {
      return 0;
    }
  }

  boolean hasJvmLoaded() {
    return read(file("maps")).contains(JVM_LIBRARY);
  }

  /** False also if its libraries cannot be listed, as those of another user's process. */
  boolean isKnownToBeNoJvm() {
    String maps = read(file("maps"));
    return !maps.isEmpty() && !maps.contains(JVM_LIBRARY);
  }

  boolean catchesQuit() {
    String mask = status("SigCgt").get(0);
    return !mask.isEmpty()
        && (Character.digit(mask.charAt(mask.length() - 1), 16) & SIGQUIT_BIT) != 0;
  }

  /** Whether its attach socket exists, in which case the JDK sends no signal. */
  boolean hasAttachSocket() {
    List<String> pids = status("NSpid");
    String own = pids.get(pids.size() - 1);
    return Files.exists(tmp().resolve(".java_pid" + (own.isEmpty() ? pid : own)));
  }

  /** Whether the last mention of this -XX flag, in the order that a JVM reads them, is a plus. */
  boolean hasFlag(String flag) {
    String options =
        String.join(
            " ",
            variable("JAVA_TOOL_OPTIONS"),
            variable("JDK_JAVA_OPTIONS"),
            read(file("cmdline")),
            variable("_JAVA_OPTIONS"));
    return options.lastIndexOf("-XX:+" + flag) > options.lastIndexOf("-XX:-" + flag);
  }

  String effectiveUid() {
    List<String> ids = status("Uid");
    return ids.get(Math.min(1, ids.size() - 1));
  }

  /** Empty if we may not know. */
  String networkNamespace() {
    try {
      return Files.readSymbolicLink(file("ns/net")).toString();
    } catch (IOException e) {
      return "";
    }
  }

  /**
   * Returns what the process calls /tmp: another folder in a container, or with systemd's
   * PrivateTmp.
   */
  Path tmp() {
    Path own = file("root/tmp");
    return Files.isWritable(own) ? own : Path.of("/tmp");
  }

  /** Returns the words of a line of its status; at least one. */
  List<String> status(String field) {
    String value =
        read(file("status"))
            .lines()
            .filter(line -> line.startsWith(field + ":"))
            .map(line -> line.substring(field.length() + 1).strip())
            .findFirst()
            .orElse("");
    return List.of(value.split("\\s+", -1));
  }

  private String variable(String name) {
    return Stream.of(read(file("environ")).split("\0", -1))
        .filter(entry -> entry.startsWith(name + "="))
        .findFirst()
        .orElse("");
  }

  private Path file(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }

  private static String read(Path file) {
    try {
      return Files.readString(file, ISO_8859_1);
    } catch (IOException e) {
      return "";
    }
  }
}
