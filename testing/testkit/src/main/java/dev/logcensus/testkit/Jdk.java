package dev.logcensus.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An installed JDK in which tests can start child processes. */
public record Jdk(int version, Path home) {
  private static final int NEWEST = 25;

  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /**
   * The running JDK, and JDK 25 if {@code JDK25_HOME} names it or it is installed beside this one.
   */
  public static List<Jdk> all() {
    Optional<Jdk> newest = current().version >= NEWEST ? Optional.empty() : find(NEWEST);
    return Stream.concat(Stream.of(current()), newest.stream()).toList();
  }

  /** The JDK of this version, if {@code JDK<version>_HOME} names it or it is beside this one. */
  public static Optional<Jdk> find(int version) {
    String named = System.getenv("JDK" + version + "_HOME");
    if (named != null) {
      return Optional.of(new Jdk(version, Path.of(named)));
    }
    try (Stream<Path> homes = Files.list(current().home.resolve("..").normalize())) {
      return homes
          .filter(home -> is(version, home))
          .sorted()
          .findFirst()
          .map(home -> new Jdk(version, home));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  public Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  @Override
  public String toString() {
    return "JDK " + version;
  }

  private static boolean is(int version, Path home) {
    try {
      return Files.readString(home.resolve("release")).contains("JAVA_VERSION=\"" + version);
    } catch (IOException noJdk) {
      return false;
    }
  }
}
