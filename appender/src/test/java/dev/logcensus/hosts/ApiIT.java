package dev.logcensus.hosts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.logcensus.testkit.Child;
import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.spi.ToolProvider;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** A program that is compiled against the packaged jar alone uses the API, wherever the jar is. */
class ApiIT {
  private static final String ANSWERS =
      """
      counting false
      counting true
      WARN pay Declined {} 3 30
      LITERAL [] 0
      heard true
      %d bytes, %s
      """;

  private static final Host LOGBACK = Host.logback(System.getProperty("logback.version"));
  private static final Host LOG4J = Host.log4j(System.getProperty("log4j.version"));

  @TempDir static Path classes;
  @TempDir static Path logs;

  @BeforeAll
  static void compileAsAModule() {
    Path sources = Child.locationOf(ApiIT.class).resolve("api");
    int exit =
        ToolProvider.findFirst("javac")
            .orElseThrow()
            .run(
                System.out,
                System.err,
                "-proc:none",
                "--release",
                "11",
                "-p",
                path(LOGBACK) + File.pathSeparator + path(LOG4J),
                "-d",
                classes.toString(),
                sources.resolve("module-info.java").toString(),
                sources.resolve("Shop.java").toString());
    assertThat(exit).isZero();
  }

  static List<Host> hosts() {
    Path files = Child.locationOf(ApiIT.class).resolve("boot");
    return List.of(
        LOGBACK.with("-Dlogback.configurationFile=" + files.resolve("logback.xml")),
        LOG4J.with(
            "-Dlog4j2.configurationFile=" + files.resolveSibling("api").resolve("log4j2.xml"),
            "-Dapp.log=" + logs.resolve("shop.log")));
  }

  @ParameterizedTest
  @MethodSource("hosts")
  void onTheClassPathAndOnTheModulePath(Host host) {
    boolean isLogback = host.name().startsWith("Logback");
    String facade = isLogback ? "org.slf4j" : "org.apache.logging.log4j";
    try (Child plain = start(host, "-cp", path(host), "shop.Shop");
        Child modular =
            start(host, "-p", path(host), "--add-modules", facade, "-m", "shop/shop.Shop")) {
      // Only Log4j has a file, whose layout cannot be measured in Log4j's closed module.
      int usualLine = 38 + "main".length() + "pay".length();
      int messages = 3 * "Declined 0".length();
      int lines = isLogback ? messages : 3 * "WARN Declined 0;".length();
      assertThat(plain.awaitSuccess())
          .isEqualToNormalizingNewlines(ANSWERS.formatted(lines, "written"));
      assertThat(modular.awaitSuccess())
          .isEqualToNormalizingNewlines(
              isLogback
                  ? ANSWERS.formatted(messages, "written")
                  : ANSWERS.formatted(messages + 3 * usualLine, "message"));
      assertThat(plain.err() + modular.err()).isEmpty();
    }
  }

  @Test
  void onARuntimeWithoutJmxItCountsAndSaysWhatIsMissing() {
    Host host = hosts().get(0);
    try (Child child =
        start(host, "--limit-modules", "java.xml,java.naming", "-cp", path(host), "shop.Shop")) {
      assertThat(child.awaitSuccess())
          .containsOnlyOnce("lacks the module java.management")
          .contains("WARN pay Declined {} 3 30", "heard true");
    }
  }

  private static Child start(Host host, String... arguments) {
    return Child.java(host.jdk(), host.with(arguments).options());
  }

  private static String path(Host host) {
    return Child.classPath(
        Stream.concat(host.jars().stream(), Stream.of(Host.APPENDER_JAR, classes))
            .toArray(Path[]::new));
  }
}
