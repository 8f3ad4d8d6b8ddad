package dev.logcensus.hosts;

import com.google.gson.Gson;
import dev.logcensus.hosts.app.App;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.assertj.core.api.Assertions;
import org.awaitility.Awaitility;
import org.hamcrest.Matcher;

/** A JVM with one logging framework and the packaged jar, and the scenarios that it runs. */
record Host(String name, Jdk jdk, List<Path> jars, List<String> options, List<String> groups) {
  static final Path TARGET = Path.of(System.getProperty("project.root"), "appender", "target");
  static final Path APPENDER_JAR = TARGET.resolve("logcensus-appender.jar");

  static Host logback(String version) {
    String slf4j = version.startsWith("1.2.") ? "1.7.36" : System.getProperty("slf4j.version");
    return new Host("Logback " + version, Jdk.tested(), List.of(), List.of(), List.of())
        .withJars("logback-core-" + version, "logback-classic-" + version, "slf4j-api-" + slf4j);
  }

  static Host log4j(String version) {
    String disruptor = version.startsWith("2.17.") ? "3.4.4" : "4.0.0";
    List<String> options = List.of("-Dapp.log4j=true", "-Dlog4j2.shutdownHookEnabled=false");
    return new Host("Log4j " + version, Jdk.tested(), List.of(), options, List.of())
        .withJars("log4j-api-" + version, "log4j-core-" + version, "disruptor-" + disruptor);
  }

  Host on(Jdk other) {
    return new Host(name, other, jars, options, groups);
  }

  /** Of those that the build has copied. */
  Host withJars(String... names) {
    Stream<Path> more = Stream.of(names).map(jar -> TARGET.resolve("hosts").resolve(jar + ".jar"));
    return new Host(name, jdk, join(jars, more), options, groups);
  }

  Host withJarsOf(Class<?>... types) {
    return new Host(
        name, jdk, join(jars, Stream.of(types).map(Child::locationOf)), options, groups);
  }

  Host with(String... more) {
    return new Host(name, jdk, jars, join(options, Stream.of(more)), groups);
  }

  Host running(String... more) {
    return new Host(name, jdk, jars, options, join(groups, Stream.of(more)));
  }

  Child start(Path folder) {
    return withJarsOf(Child.class, Gson.class, Assertions.class, Awaitility.class, Matcher.class)
        .with("-Dapp.folder=" + folder)
        .start(App.class);
  }

  Child start(Class<?> main) {
    Host whole = withJarsOf(main);
    List<String> arguments = new ArrayList<>(options);
    arguments.add("-cp");
    arguments.add(Child.classPath(join(whole.jars, Stream.of(APPENDER_JAR)).toArray(Path[]::new)));
    arguments.add(main.getName());
    arguments.addAll(groups);
    return Child.java(jdk, arguments);
  }

  @Override
  public String toString() {
    return name + " on " + jdk + " " + String.join(" ", options);
  }

  private static <T> List<T> join(List<T> first, Stream<T> more) {
    return Stream.concat(first.stream(), more).toList();
  }
}
