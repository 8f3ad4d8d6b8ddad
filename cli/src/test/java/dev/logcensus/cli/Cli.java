package dev.logcensus.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** One finished run of the packaged command, and the ways to start it and its targets. */
record Cli(int exit, String out, String err) {
  static final Path ROOT = Path.of(System.getProperty("project.root"));
  static final Path SCRIPT = ROOT.resolve("bin/logcensus");

  static Cli run(Object... arguments) {
    return run(Map.of(), arguments);
  }

  static Cli run(Map<String, String> environment, Object... arguments) {
    return finish(command(environment, arguments));
  }

  /** In the C locale, where Java 17 would write ASCII if left to itself. */
  static ProcessBuilder command(Map<String, String> environment, Object... arguments) {
    ProcessBuilder builder =
        new ProcessBuilder(
            Stream.concat(Stream.of(SCRIPT), Stream.of(arguments)).map(String::valueOf).toList());
    builder.environment().keySet().removeAll(List.of("COLUMNS", "NO_COLOR"));
    builder.environment().put("LC_ALL", "C");
    builder.environment().put("JAVA_HOME", Jdk.current().home().toString());
    builder.environment().putAll(environment);
    return builder;
  }

  static Cli finish(ProcessBuilder builder) {
    try (Child child = Child.start(builder)) {
      return new Cli(child.awaitExit(), child.out(), child.err());
    }
  }

  /** A {@link Shop} that has carried out these orders, given with spaces between. */
  static Child shop(Jdk jdk, String orders, String... options) {
    List<String> arguments = new ArrayList<>(List.of("-Djava.rmi.server.hostname=127.0.0.1"));
    arguments.addAll(List.of(options));
    arguments.add("-cp");
    arguments.add(Child.classPath(shopClassPath()));
    arguments.addAll(List.of(Shop.class.getName(), "--password=hunter2"));
    Child shop = Child.java(jdk, arguments);
    for (String order : orders.split(" ", -1)) {
      shop.tell(order);
      shop.awaitLine("done " + order);
    }
    return shop;
  }

  static Path[] shopClassPath() {
    return new Path[] {
      Child.locationOf(Shop.class),
      Child.locationOf(org.slf4j.Logger.class),
      Child.locationOf(ch.qos.logback.core.Appender.class),
      Child.locationOf(ch.qos.logback.classic.Logger.class),
      ROOT.resolve("appender/target/logcensus-appender.jar")
    };
  }

  Cli succeeds() {
    assertThat(exit).as(err).isZero();
    return this;
  }

  JsonObject json() {
    assertThat(succeeds().out).hasLineCount(1);
    return JsonParser.parseString(out).getAsJsonObject();
  }

  void fails(int code, String... words) {
    assertThat(err).startsWith("logcensus: ").contains(words).doesNotContain("  at ", "\tat ");
    assertThat(out).isEmpty();
    assertThat(exit).isEqualTo(code);
  }
}
