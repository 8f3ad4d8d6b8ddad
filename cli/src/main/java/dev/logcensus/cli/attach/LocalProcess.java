package dev.logcensus.cli.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.logcensus.internal.base.ThreadNames;
import java.io.IOException;
import java.nio.file.DirectoryIteratorException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * Reads what Linux's /proc says about a process, without signalling it. A value that cannot be read
 * is empty.
 */
public record LocalProcess(long pid) {
  /** Whether this system has Linux's /proc. */
  public static final boolean VISIBLE =
      "Linux".equals(System.getProperty("os.name")) && Files.exists(Path.of("/proc/self/status"));

  static final LocalProcess SELF = new LocalProcess(ProcessHandle.current().pid());

  public static boolean isPid(String target) {
    return target.matches("\\d{1,18}");
  }

  /** Counts the censuses in the process. Each runs one thread. */
  public int censuses() {
    return Collections.frequency(threadNames(), ThreadNames.CENSUS);
  }

  /** Anybody may see the names of its threads, and only some may see its libraries. */
  public boolean isJvm() {
    List<String> threads = threadNames();
    return threads.contains("VM Thread") || (threads.size() > 1 && hasMapped("/libjvm.so"));
  }

  /** False also once it has ended and only waits for its parent. */
  boolean isAlive() {
    return ProcessHandle.of(pid).isPresent() && !status("State").get(0).equals("Z");
  }

  boolean hasMapped(String fileName) {
    return read("maps").contains(fileName);
  }

  /** Linux shows at most 15 bytes of each. */
  List<String> threadNames() {
    List<String> names = new ArrayList<>();
    try (DirectoryStream<Path> threads = Files.newDirectoryStream(file("task"))) {
      threads.forEach(thread -> names.add(read("task/" + thread.getFileName() + "/comm").strip()));
    } catch (IOException | DirectoryIteratorException ended) {
      return List.of();
    }
    return names;
  }

  /** Returns the pid by which the process knows itself, which in a container is often 1. */
  long ownPid() {
    List<String> pids = status("NSpid");
    String own = pids.get(pids.size() - 1);
    return own.isEmpty() ? pid : Long.parseLong(own);
  }

  /** Returns its effective user id. */
  String uid() {
    return effective("Uid");
  }

  String gid() {
    return effective("Gid");
  }

  /** Whether Linux lets this command see its files, namespaces and environment. */
  boolean isOpenToUs() {
    return Files.exists(file("root"));
  }

  /** Names one of its namespaces, such as {@code user}. */
  String namespace(String kind) {
    try {
      return Files.readSymbolicLink(file("ns/" + kind)).toString();
    } catch (IOException e) {
      return "";
    }
  }

  /** Returns the words of a line of its status; at least one. */
  List<String> status(String field) {
    String value =
        read("status")
            .lines()
            .filter(line -> line.startsWith(field + ":"))
            .map(line -> line.substring(field.length() + 1).strip())
            .findFirst()
            .orElse("");
    return List.of(value.split("\\s+", -1));
  }

  Path file(String name) {
    return Path.of("/proc", Long.toString(pid), name);
  }

  String read(String name) {
    try {
      return new String(Files.readAllBytes(file(name)), UTF_8);
    } catch (IOException e) {
      return "";
    }
  }

  private String effective(String field) {
    List<String> ids = status(field);
    return ids.get(Math.min(1, ids.size() - 1));
  }
}
