package dev.logcensus.config;

import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.io.File;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Forks applications with the packaged appender and the files of this folder. */
final class Apps {
  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final Path CONFIG = ROOT.resolve("config");

  private static final String EXPORTER = "jmx_prometheus_javaagent";

  private Apps() {}

  /** {@code wanted} picks libraries by file name. {@code command} ends with class and arguments. */
  static Child start(Predicate<String> wanted, String... command) {
    Stream<Path> own =
        Stream.of(
            ROOT.resolve("appender/target/logcensus-appender.jar"),
            ROOT.resolve("examples/plain/target/classes"),
            Child.locationOf(Apps.class));
    Stream<Path> libraries =
        testClassPath()
            .filter(jar -> !jar.startsWith(ROOT) && !name(jar).startsWith(EXPORTER))
            // Spring Boot would start this registry, and send to its default port.
            .filter(jar -> !name(jar).startsWith("micrometer-registry-statsd"))
            .filter(jar -> wanted.test(name(jar)));
    List<String> arguments =
        new ArrayList<>(
            List.of(
                "-cp",
                Child.classPath(Stream.concat(own, libraries).toArray(Path[]::new)),
                "-Dlogback.configurationFile=census-logback.xml",
                "-Dlogging.config=classpath:census-logback.xml",
                "-Dlogcensus.rules=" + CONFIG.resolve("logcensus.yaml")));
    arguments.addAll(List.of(command));
    return Child.java(Jdk.current(), arguments);
  }

  /** The option that makes a JVM serve its metrics on loopback. */
  static String exporter(int port) {
    Path jar =
        testClassPath().filter(path -> name(path).startsWith(EXPORTER)).findFirst().orElseThrow();
    return "-javaagent:%s=127.0.0.1:%d:%s"
        .formatted(jar, port, CONFIG.resolve("jmx-exporter.yaml"));
  }

  private static Stream<Path> testClassPath() {
    return Stream.of(System.getProperty("java.class.path").split(File.pathSeparator)).map(Path::of);
  }

  private static String name(Path path) {
    return path.getFileName().toString();
  }
}
