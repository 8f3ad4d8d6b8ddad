package dev.logcensus.fleet.trials;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.logcensus.fleet.FleetMain;
import dev.logcensus.fleet.demo.Broker;
import dev.logcensus.fleet.demo.LocalStorm;
import dev.logcensus.fleet.demo.PaperExperiment;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.ship.ResultSaver;
import dev.logcensus.internal.snapshot.SnapshotFiles;
import dev.logcensus.internal.snapshot.TimeRange;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import dev.logcensus.testkit.Ports;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import javax.management.remote.JMXConnector;
import javax.management.remote.JMXConnectorFactory;
import javax.management.remote.JMXServiceURL;

/**
 * Runs the packaged topology on Nimbus and Supervisor processes with two workers, kills the worker
 * that merges, and checks the totals. Storm's daemons listen on every interface, so {@code
 * fleet/cluster-trial} starts this in a network namespace that has only loopback.
 */
public final class ClusterTrial {
  private static final Path JAR = Path.of("fleet/target/logcensus-fleet.jar").toAbsolutePath();
  private static final List<Integer> JMX_PORTS = List.of(16700, 16701);

  /** What Storm's distribution puts in lib-worker: storm-client and its dependencies. */
  private static final Pattern WORKER_JARS =
      Pattern.compile(
          "(storm-client|storm-shaded|log4j-|slf4j-api|bc|jakarta|javax|kryo|reflectasm|objenesis|minlog|metrics-\\w+-4|amqp).*");

  private static final String STORM_YAML =
      """
      storm.zookeeper.servers: [127.0.0.1]
      storm.zookeeper.port: %s
      storm.local.hostname: 127.0.0.1
      nimbus.seeds: [127.0.0.1]
      storm.metricstore.class: org.apache.storm.metricstore.NoOpMetricStore
      supervisor.slots.ports: [6700, 6701]
      nimbus.monitor.freq.secs: 2
      supervisor.monitor.frequency.secs: 1
      worker.childopts: >-
        -Xmx512m -XX:TieredStopAtLevel=1 -XX:+UseSerialGC -Djava.rmi.server.hostname=127.0.0.1
        -Dcom.sun.management.jmxremote.host=127.0.0.1 -Dcom.sun.management.jmxremote.port=1%%ID%%
        -Dcom.sun.management.jmxremote.authenticate=false -Dcom.sun.management.jmxremote.ssl=false
      """;

  private static final String WORKER_LOG =
      """
      <Configuration>
        <Appenders><File name="file" fileName="${sys:storm.home}/worker.log"><PatternLayout pattern="%d %p %c %m%n"/></File></Appenders>
        <Loggers><Root level="warn"><AppenderRef ref="file"/></Root></Loggers>
      </Configuration>
      """;

  private record Merging(int port, long pid, long events) {}

  private ClusterTrial() {}

  public static void main(String[] args) throws IOException {
    Path home = Path.of(args[0]);
    int status = 1;
    try {
      run(home);
      System.out.println("Passed.");
      status = 0;
    } catch (Exception | AssertionError e) {
      System.err.println("Failed: " + e);
      if (Files.exists(home.resolve("worker.log"))) {
        System.err.println(Files.readString(home.resolve("worker.log")));
      }
    } finally {
      Runtime.getRuntime().halt(status);
    }
  }

  private static void run(Path home) throws Exception {
    Broker broker = new Broker(home.resolve("kafka"));
    install(home, LocalStorm.startZooKeeper(home.resolve("zookeeper")));
    Files.writeString(home.resolve("rules.yaml"), PaperExperiment.RULES);
    Path file =
        Files.writeString(
            home.resolve("fleet.properties"),
            "rules=rules.yaml\nworkers=2\ncheckpoint.seconds=5\nkafka.bootstrap.servers="
                + broker.address());
    Settings settings = Settings.read(file);
    Clients.createTopics(settings);
    try (Child nimbus = storm(home, "org.apache.storm.daemon.nimbus.Nimbus");
        Child supervisor = storm(home, "org.apache.storm.daemon.supervisor.Supervisor");
        Child submit =
            storm(
                home, "-Dstorm.jar=" + JAR, FleetMain.class.getName(), "submit", file.toString())) {
      assertThat(submit.awaitSuccess()).contains("Submitted the topology");
      assertThat(submit.err()).doesNotContain("\tat ");
      submitWithAWrongPort(home);
      System.out.printf("Submitted to Nimbus %s; Supervisor %s%n", nimbus.pid(), supervisor.pid());
      PaperExperiment.send(settings, PaperExperiment.records());
      Merging first = awaitEvents(PaperExperiment.EVENTS);
      System.out.println("Workers: " + JMX_PORTS.stream().map(ClusterTrial::look).toList());
      print("bin/logcensus", "top", "127.0.0.1:" + first.port, "--window", "all");
      askBothWorkers(first.port);

      PaperExperiment.send(settings, PaperExperiment.records());
      System.out.println("Killing worker " + first.pid);
      ProcessHandle.of(supervisor.pid())
          .orElseThrow()
          .descendants()
          .filter(process -> process.pid() == first.pid)
          .findAny()
          .orElseThrow()
          .destroyForcibly();
      PaperExperiment.send(settings, PaperExperiment.records());
      Merging second = awaitEvents(3 * PaperExperiment.EVENTS);
      assertThat(second.pid).isNotEqualTo(first.pid);
      print(
          "bin/logcensus",
          "top",
          "127.0.0.1:" + second.port,
          "--window",
          "all",
          "--service",
          "web");

      Path saved = home.resolve("saved");
      await()
          .atMost(Duration.ofMinutes(1))
          .pollInterval(Duration.ofSeconds(3))
          .ignoreExceptions()
          .untilAsserted(
              () -> {
                ResultSaver.save(settings, saved);
                assertThat(
                        SnapshotFiles.merge(List.of(saved), TimeRange.ALL)
                            .snapshot()
                            .summary()
                            .totals()
                            .sum()
                            .weight())
                    .isEqualTo(3 * 26_200);
              });
      print("bin/logcensus", "top", saved.toString());
    }
  }

  private static void submitWithAWrongPort(Path home) throws IOException {
    String nobody = "127.0.0.1:" + Ports.free();
    Path file =
        Files.writeString(
            home.resolve("wrong.properties"), "name=wrong\nkafka.bootstrap.servers=" + nobody);
    try (Child submit =
        storm(home, "-Dstorm.jar=" + JAR, FleetMain.class.getName(), "submit", file.toString())) {
      assertThat(submit.awaitExit()).isNotZero();
      assertThat(submit.err()).contains(nobody);
      System.out.println("With a wrong port: " + submit.err());
    }
  }

  private static void askBothWorkers(int mergingPort) {
    String merging = "127.0.0.1:" + mergingPort;
    String ranking = print("bin/logcensus", "top", merging, "--window", "all", "--limit", "1");
    String id =
        Pattern.compile("[0-9a-f]{16}")
            .matcher(ranking)
            .results()
            .findFirst()
            .orElseThrow()
            .group();
    assertThat(print("bin/logcensus", "show", merging, id))
        .contains("Services")
        .doesNotContain("logcensus limit " + merging);

    int otherPort = JMX_PORTS.get(1 - JMX_PORTS.indexOf(mergingPort));
    try (Child top =
        Child.start(new ProcessBuilder("bin/logcensus", "top", "127.0.0.1:" + otherPort))) {
      assertThat(top.awaitExit()).isNotZero();
      assertThat(top.err()).contains("the bolt 'merge'");
    }
  }

  /** Lays out a Storm home from the jars on the class path. */
  private static void install(Path home, int zooKeeperPort) throws IOException {
    for (String folder : List.of("lib", "lib-worker", "conf", "log4j2")) {
      Files.createDirectory(home.resolve(folder));
    }
    for (String entry : Files.readString(Path.of("fleet/target/local.classpath")).split(":", -1)) {
      Path jar = Path.of(entry);
      String name = jar.getFileName().toString();
      if (!name.matches("(logcensus|kafka|slf4j-simple|mariadb|picocli|hash4j|gson).*")) {
        Files.copy(jar, home.resolve("lib").resolve(name));
      }
      if (WORKER_JARS.matcher(name).matches()) {
        Files.copy(jar, home.resolve("lib-worker").resolve(name));
      }
    }
    Files.writeString(home.resolve("conf/storm.yaml"), STORM_YAML.formatted(zooKeeperPort));
    Files.writeString(home.resolve("log4j2/worker.xml"), WORKER_LOG);
  }

  /** As Storm's own launcher does. Only {@code storm jar} has the topology on its class path. */
  private static Child storm(Path home, String... arguments) {
    boolean isDaemon = arguments.length == 1;
    String classPath =
        isDaemon
            ? Child.classPath(home.resolve("lib/*"), home.resolve("conf"))
            : Child.classPath(home.resolve("lib-worker/*"), JAR, home.resolve("conf"));
    List<String> command =
        new ArrayList<>(
            List.of(
                "-Xmx512m",
                "-Dstorm.home=" + home,
                "-Dstorm.log.dir=" + home.resolve("logs"),
                "-cp",
                classPath));
    command.addAll(List.of(arguments));
    return Child.java(Jdk.current(), command);
  }

  private static Merging awaitEvents(long events) {
    Merging merging =
        await()
            .atMost(Duration.ofMinutes(4))
            .pollInterval(Duration.ofSeconds(1))
            .until(
                () ->
                    JMX_PORTS.stream()
                        .map(ClusterTrial::look)
                        .max(Comparator.comparingLong(Merging::events))
                        .orElseThrow(),
                worker -> worker.events >= events);
    assertThat(merging.events).isEqualTo(events);
    return merging;
  }

  /** No events for the worker that does not merge, and no pid for one that does not answer. */
  @SuppressWarnings("BanJNDI") // a worker that this trial started
  private static Merging look(int port) {
    String url = "service:jmx:rmi:///jndi/rmi://127.0.0.1:" + port + "/jmxrmi";
    try (JMXConnector connector = JMXConnectorFactory.connect(new JMXServiceURL(url))) {
      CensusProbe probe = new CensusProbe(connector.getMBeanServerConnection());
      long pid =
          ManagementFactory.getPlatformMXBean(
                  probe.server(), java.lang.management.RuntimeMXBean.class)
              .getPid();
      return new Merging(
          port, pid, probe.names("type=Fleet").isEmpty() ? 0 : (Long) probe.attribute("Events"));
    } catch (IOException | RuntimeException notUp) {
      return new Merging(port, 0, 0);
    }
  }

  private static String print(String... command) {
    try (Child child = Child.start(new ProcessBuilder(command))) {
      String out = child.awaitSuccess();
      System.out.println("$ " + String.join(" ", command) + "\n" + child.err() + out);
      return out;
    }
  }
}
