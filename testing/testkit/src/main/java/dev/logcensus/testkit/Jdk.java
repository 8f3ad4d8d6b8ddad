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
    return Stream.concat(Stream.of(current()), newest().stream()).distinct().toList();
  }

  public Path tool(String name) {
    return home.resolve("bin").resolve(name);
  }

  @Override
  public String toString() {
    return "JDK " + version;
  }

  private static Optional<Jdk> newest() {
    if (current().version >= NEWEST) {
      return Optional.empty();
    }
    String named = System.getenv("JDK25_HOME");
    if (named != null) {
      return Optional.of(new Jdk(NEWEST, Path.of(named)));
    }
    try (Stream<Path> homes = Files.list(current().home.resolve("..").normalize())) {
      return homes.filter(Jdk::isNewest).sorted().findFirst().map(home -> new Jdk(NEWEST, home));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static boolean isNewest(Path home) {
    try {
      return Files.readString(home.resolve("release")).contains("JAVA_VERSION=\"" + NEWEST);
    } catch (IOException noJdk) {
      return false;
    }
  }
}
