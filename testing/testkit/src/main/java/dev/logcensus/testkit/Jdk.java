package dev.logcensus.testkit;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** An installed JDK in which tests can start child processes. */
public record Jdk(int version, Path home) {
  private static final List<Integer> SUPPORTED = List.of(11, 17, 21, 25, 27);

  private static final Integer CHOSEN = Integer.getInteger("test.jdk");

  public static Jdk current() {
    return new Jdk(Runtime.version().feature(), Path.of(System.getProperty("java.home")));
  }

  /**
   * The JDK for the tests that use only one: that of the property {@code test.jdk}, or this one.
   */
  public static Jdk tested() {
    return CHOSEN == null || CHOSEN == current().version
        ? current()
        : find(CHOSEN).orElseThrow(() -> new IllegalStateException("set JDK" + CHOSEN + "_HOME"));
  }

  /**
   * The one that {@code test.jdk} names, or else the running JDK and each supported one that {@link
   * #find} finds, the oldest first.
   */
  public static List<Jdk> all() {
    if (CHOSEN != null) {
      return List.of(tested());
    }
    Stream<Jdk> others =
        SUPPORTED.stream().filter(it -> it != current().version).flatMap(it -> find(it).stream());
    return Stream.concat(Stream.of(current()), others)
        .sorted(Comparator.comparingInt(Jdk::version))
        .toList();
  }

  /** Those that can run this project's classes as they are compiled, and always at least one. */
  public static List<Jdk> from17() {
    List<Jdk> newer = all().stream().filter(jdk -> jdk.version >= 17).toList();
    return newer.isEmpty() ? List.of(current()) : newer;
  }

  public static Jdk newest() {
    List<Jdk> all = all();
    return all.get(all.size() - 1);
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

  /** Returns this class path in a form that this JDK can run, or skips the test if it has none. */
  public String runnable(String classPath) {
    return version < 17 ? Java11ClassPath.of(classPath) : classPath;
  }

  /** Returns the options without which this JDK warns that Disruptor 3 uses sun.misc.Unsafe. */
  public String[] optionsForDisruptor3() {
    return version < 24 ? new String[0] : new String[] {"--sun-misc-unsafe-memory-access=allow"};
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

  /**
   * Returns the options without which, since Java 26, the appender leaves some layouts and sifted
   * appenders alone.
   */
  public String[] allowingFinalFieldMutation() {
    return version < 26
        ? new String[0]
        : new String[] {"--enable-final-field-mutation=ALL-UNNAMED"};
  }
}
