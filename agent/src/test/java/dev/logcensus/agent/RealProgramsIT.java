package dev.logcensus.agent;

import static dev.logcensus.agent.HostJvm.AGENT;
import static dev.logcensus.agent.Jars.LOGBACK;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.shop.BootShop;
import com.shop.Calls;
import com.shop.JulScenarios;
import com.shop.TomcatServer;
import com.shop.ZooKeeperServer;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Programs that others wrote: the census must equal their own log output. */
class RealProgramsIT {
  @TempDir Path folder;

  @Test
  void zooKeeper() {
    String libraries =
        LOGBACK
            + " zookeeper zookeeper-jute metrics-core snappy-java commons-io netty-handler"
            + " netty-common netty-buffer netty-transport netty-codec";
    String admin = "-Dzookeeper.admin.enableServer=false";
    try (HostJvm host = HostJvm.start(Jdk.tested(), Jars.classPath(libraries), AGENT, admin)) {
      host.run(ZooKeeperServer.class, folder.toString());
      assertThat(host.assertCensusEqualsOutput()).isGreaterThan(80);
      assertThat(host.err()).isEmpty();
    }
  }

  @Test
  void springBootFatJar() throws IOException {
    assumeTrue(Jdk.tested().version() >= 17, "Spring Boot 3 needs Java 17");
    List<String> arguments =
        List.of(
            AGENT,
            "-Djava.io.tmpdir=" + folder,
            "-jar",
            fatJar().toString(),
            "--logging.config=classpath:hosts/logback.xml",
            "--logging.level.org.springframework=DEBUG");
    try (HostJvm host = new HostJvm(Jdk.tested(), arguments)) {
      assertThat(host.assertCensusEqualsOutput()).isGreaterThan(20);
      assertThat(host.rows("org.apache.catalina.core.StandardService"))
          .as("through JULI and jul-to-slf4j, by the rules inside the jar")
          .singleElement()
          .satisfies(row -> assertThat(row.get("type").getAsString()).isEqualTo("orders"));
      assertThat(host.rows("org.springframework.beans.factory.support.DefaultListableBeanFactory"))
          .as("built text, read from a jar within the jar")
          .anyMatch(row -> row.get("template").getAsString().endsWith("singleton bean '<*>'"));
      assertThat(host.err()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#all")
  void tomcatCollectsAnUndeployedApplication(Jdk jdk) throws IOException {
    Path application = folder.resolve("shop/WEB-INF");
    copyHost(jdk, application.resolve("classes"), application.resolve("lib"), LOGBACK);
    Files.writeString(
        application.resolve("web.xml"),
        "<web-app metadata-complete='true'><listener><listener-class>%s</listener-class></listener></web-app>"
            .formatted(TomcatServer.Shop.class.getName()));
    try (HostJvm host =
        HostJvm.start(
            jdk,
            Jars.classPath("tomcat-embed-core tomcat-annotations-api"),
            AGENT,
            "-Djava.util.logging.manager=org.apache.juli.ClassLoaderLogManager",
            "--add-opens=java.base/java.lang=ALL-UNNAMED",
            "--add-opens=java.base/java.io=ALL-UNNAMED",
            "--add-opens=java.rmi/sun.rmi.transport=ALL-UNNAMED")) {
      assertThat(host.run(JulScenarios.Print.class, "INFO")).contains("juli");
      host.awaitCensus();
      assertThat(host.run(TomcatServer.class, folder.toString())).as("collected").isEqualTo("true");
      assertThat(host.assertCensusEqualsOutput()).isGreaterThan(2 * Calls.EVENTS);
      assertThat(host.rows("org.apache.catalina.core.StandardService").get(0).toString())
          .contains("Starting service");
      assertThat(host.rows("webapp-closing")).isNotEmpty();
      assertThat(host.rows("org.apache.catalina.loader.WebappClassLoaderBase")).isEmpty();
      assertThat(host.ask("frameworks")).contains("logback 0 " + Calls.EVENTS);
      assertThat(host.err()).isEmpty();
    }
  }

  @ParameterizedTest
  @MethodSource("dev.logcensus.testkit.Jdk#all")
  void besideThePrometheusExporter(Jdk jdk) throws IOException {
    int port = Ports.free();
    Path config =
        Files.writeString(folder.resolve("jmx.yaml"), "includeObjectNames: ['logcensus:*']");
    String exporter =
        "-javaagent:%s=127.0.0.1:%d:%s"
            .formatted(Jars.named("jmx_prometheus_javaagent").get(0), port, config);
    String[] agents =
        jdk.version() == 17 ? new String[] {exporter, AGENT} : new String[] {AGENT, exporter};
    try (HostJvm host = HostJvm.start(jdk, Jars.classPath(LOGBACK), agents)) {
      host.run(JulScenarios.Print.class, "INFO");
      host.run(Calls.Slf4j.class, "logback");
      host.run(Calls.Jul.class, "jul");
      long events = host.assertCensusEqualsOutput();
      try (InputStream page =
          URI.create("http://127.0.0.1:" + port + "/metrics").toURL().openStream()) {
        assertThat(new String(page.readAllBytes(), UTF_8))
            .contains("logcensus_Census_Events " + events + ".0")
            .contains("_events{framework=\"logback\"} " + Calls.EVENTS + ".0");
      }
      assertThat(host.err()).isEmpty();
    }
  }

  private Path fatJar() throws IOException {
    Path fat = Files.copy(Jars.named("spring-boot-loader").get(0), folder.resolve("shop.jar"));
    try (FileSystem jar = FileSystems.newFileSystem(fat, Map.of("noCompression", "true"))) {
      Files.writeString(
          jar.getPath("META-INF/MANIFEST.MF"),
          """
          Manifest-Version: 1.0
          Main-Class: org.springframework.boot.loader.launch.JarLauncher
          Start-Class: %s
          """
              .formatted(BootShop.class.getName()));
      Path classes = jar.getPath("BOOT-INF/classes");
      copyHost(
          Jdk.tested(),
          classes,
          jar.getPath("BOOT-INF/lib"),
          "slf4j-api logback-core-1.5.38 logback-classic-1.5.38 jul-to-slf4j log4j-api"
              + " log4j-to-slf4j spring-boot spring-core spring-jcl spring-context spring-beans"
              + " spring-aop spring-expression spring-web tomcat-embed-core tomcat-annotations-api");
      Files.copy(classes.resolve("hosts/rules.yaml"), classes.resolve("logcensus.yaml"));
    }
    return fat;
  }

  private static void copyHost(Jdk jdk, Path classes, Path lib, String libraries)
      throws IOException {
    for (String part : List.of("com/shop", "hosts")) {
      Path to = Files.createDirectories(classes.resolve(part));
      try (Stream<Path> files =
          Files.list(Path.of(jdk.runnable(Jars.HOST_CLASSES.toString()), part))) {
        for (Path file : files.toList()) {
          Files.copy(file, to.resolve(file.getFileName().toString()));
        }
      }
    }
    Files.createDirectories(lib);
    for (Path library : Jars.named(libraries)) {
      Files.copy(library, lib.resolve(library.getFileName().toString()));
    }
  }
}
