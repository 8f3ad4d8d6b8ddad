package dev.logcensus.agent;

import static java.util.stream.Collectors.joining;

import com.shop.Host;
import dev.logcensus.testkit.Child;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** The packaged product, and the libraries that hosts are put together from. */
final class Jars {
  private static final Path ROOT = Path.of(System.getProperty("project.root"));

  static final Path AGENT = ROOT.resolve("agent/target/logcensus-agent.jar");
  static final Path APPENDER = ROOT.resolve("appender/target/logcensus-appender.jar");
  static final Path HOST_CLASSES = Child.locationOf(Host.class);

  static final String LOGBACK = "slf4j-api logback-core logback-classic";
  static final String LOG4J2 = "log4j-api log4j-core disruptor";

  static final String JBOSS =
      "jboss-logmanager jboss-logging slf4j-api slf4j-jboss-logmanager smallrye-common-constraint"
          + " smallrye-common-cpu smallrye-common-expression smallrye-common-function"
          + " smallrye-common-net smallrye-common-os smallrye-common-ref";

  private Jars() {}

  /**
   * By names between spaces: an artifact of the test class path, or {@code artifact-version} of
   * those that the build copies to {@code target/hosts}.
   */
  static List<Path> named(String names) {
    return Stream.of(names.split(" ")).filter(name -> !name.isEmpty()).map(Jars::one).toList();
  }

  /** The hosts' own classes, and these libraries. */
  static String classPath(String names) {
    List<Path> entries = new ArrayList<>(named(names));
    entries.add(HOST_CLASSES);
    return Child.classPath(entries.toArray(Path[]::new));
  }

  /** The names of OpenTelemetry's SDK and appenders, with what they need. */
  static String openTelemetry() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(jar -> Path.of(jar).getParent().getParent().getFileName().toString())
        .filter(name -> name.startsWith("opentelemetry-"))
        .collect(joining(" "));
  }

  private static Path one(String name) {
    Path copied = AGENT.resolveSibling("hosts").resolve(name + ".jar");
    if (copied.toFile().exists()) {
      return copied;
    }
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator))
        .map(Path::of)
        .filter(jar -> jar.getParent().getParent().endsWith(name))
        .findFirst()
        .orElseThrow(() -> new AssertionError("no library is called " + name));
  }
}
