package dev.logcensus.internal.storage;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the service and instance names of this JVM's snapshots, where the rules give none.
 * Thread-safe.
 */
public final class ProcessIdentity {
  static final Path KERNEL_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

  /** The defaults are computed on first use, since a security manager may forbid reading them. */
  private @Nullable Source defaults;

  public synchronized Source source(Rules rules) {
    if (defaults == null) {
      long pid = ProcessHandle.current().pid();
      defaults =
          new Source(
              program(
                  System.getProperty("sun.java.command", "java"),
                  System.getProperty("java.class.path", "")),
              pid + "@" + host(System.getenv(), KERNEL_HOST_NAME),
              new SplittableRandom().nextLong() ^ pid);
    }
    return new Source(
        requireNonNullElse(rules.service(), defaults.service()),
        requireNonNullElse(rules.instance(), defaults.instance()),
        defaults.run());
  }

  /**
   * Returns the name of the main class or jar. It omits the arguments, which may be secret, and the
   * folder and version, so that a deployment does not change the service's name.
   */
  static String program(String command, String classPath) {
    // The command does not quote a path with spaces, but under -jar that path is the class path.
    boolean isJar = !classPath.isEmpty() && (command + " ").startsWith(classPath + " ");
    String launched = isJar ? classPath : command.strip().split(" ", 2)[0];
    return launched
        .substring(Math.max(launched.lastIndexOf('/'), launched.lastIndexOf('\\')) + 1)
        .replaceFirst("([-_]v?\\d.*)?\\.[jw]ar$", "");
  }

  /**
   * Shells and containers set HOSTNAME and Windows sets COMPUTERNAME, but systemd and cron set
   * neither. The JDK's own answer is not used, since it asks a name service, which can hang.
   */
  static String host(Map<String, String> environment, Path kernelHostName) {
    for (String variable : List.of("HOSTNAME", "COMPUTERNAME")) {
      String name = environment.getOrDefault(variable, "").strip();
      if (!name.isEmpty()) {
        return name;
      }
    }
    try {
      // Files.readString would first read a single byte, after which the kernel reports end of
      // file.
      return Files.readAllLines(kernelHostName).stream()
          .map(String::strip)
          .filter(name -> !name.isEmpty())
          .findFirst()
          .orElse("localhost");
    } catch (IOException notLinux) {
      return "localhost";
    }
  }
}
