package dev.logcensus.internal.storage;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.internal.rules.Rules;
import dev.logcensus.internal.snapshot.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Supplies the service and instance names of this JVM's snapshots, where the rules give none.
 * Thread-safe.
 */
public final class ProcessIdentity {
  static final Path KERNEL_HOST_NAME = Path.of("/proc/sys/kernel/hostname");

  /**
   * The user's own, and those that Spring Boot sets since 3.4 and in 3.2 as it starts its logging.
   */
  private static final List<String> BOOT_PROPERTIES =
      List.of("spring.application.name", "APPLICATION_NAME", "LOGGED_APPLICATION_NAME");

  private static volatile @Nullable String applicationName;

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
        Optional.ofNullable(rules.service())
            .or(ProcessIdentity::applicationName)
            .orElse(defaults.service()),
        requireNonNullElse(rules.instance(), defaults.instance()),
        defaults.run());
  }

  /** Takes the name that the application's framework has for it. */
  public static void nameApplication(@Nullable String name) {
    applicationName = name;
  }

  /** Under the agent alone, the system properties are all that Spring Boot shows of itself. */
  private static Optional<String> applicationName() {
    try {
      return Stream.concat(
              Stream.ofNullable(applicationName), BOOT_PROPERTIES.stream().map(System::getProperty))
          .filter(Objects::nonNull)
          .map(name -> name.strip().replaceFirst("^\\[(.*)]$", "$1"))
          .filter(name -> !name.isEmpty())
          .findFirst();
    } catch (SecurityException forbidden) {
      return Optional.empty();
    }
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
