package dev.logcensus.agent;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.summingLong;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.google.gson.JsonObject;
import com.google.gson.JsonParser;
import com.shop.Host;
import com.sun.tools.attach.VirtualMachine;
import dev.logcensus.testkit.CensusProbe;
import dev.logcensus.testkit.Child;
import dev.logcensus.testkit.Jdk;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.awaitility.core.ThrowingRunnable;

/** A forked {@link Host}. */
final class HostJvm implements AutoCloseable {
  static final String AGENT = "-javaagent:" + Jars.AGENT;

  private final Jdk jdk;
  private final Child child;
  private int asked;

  HostJvm(Jdk jdk, List<String> arguments) {
    this.jdk = jdk;
    List<String> all = new ArrayList<>();
    if (jdk.version() >= 21) {
      all.add("-XX:+EnableDynamicAgentLoading");
    }
    all.add("-XX:SoftRefLRUPolicyMSPerMB=0");
    all.add("-Dlogback.configurationFile=hosts/logback.xml");
    all.add("-Dlog4j2.configurationFile=hosts/log4j2.xml");
    all.add("-Dlog4j2.disableJmx=true");
    all.addAll(arguments);
    child = Child.java(jdk, all);
  }

  static HostJvm start(Jdk jdk, String classPath, String... options) {
    List<String> arguments = new ArrayList<>(List.of(options));
    arguments.addAll(List.of("-cp", classPath, Host.class.getName()));
    return new HostJvm(jdk, arguments);
  }

  String ask(String... command) {
    String tag = "<" + ++asked + ">";
    child.tell(asked + "\t" + String.join("\t", command));
    String line = child.awaitLine(tag);
    return line.substring(line.indexOf(tag) + tag.length());
  }

  String run(Class<?> scenario, String argument) {
    return ask("run", scenario.getName(), argument, "");
  }

  /** In a class loader of its own, with these libraries. */
  String run(Class<?> scenario, String argument, String libraries) {
    return ask("run", scenario.getName(), argument, jdk.runnable(Jars.classPath(libraries)));
  }

  /** Returns the state that the agent has left. */
  String attach(Path jar, String options) throws Exception {
    ask("get", "java.version"); // a JVM that is still starting would die of the signal
    VirtualMachine jvm = VirtualMachine.attach(Long.toString(child.pid()));
    try {
      jvm.loadAgent(jar.toString(), options);
      return jvm.getSystemProperties().getProperty("logcensus.agent");
    } finally {
      jvm.detach();
    }
  }

  /** After {@code -javaagent}, the MBeans follow the MBean server by some milliseconds. */
  void awaitCensus() {
    soon(() -> assertThat(ask("names")).contains("type=Agent"));
  }

  String attribute(String name) {
    return ask("attribute", "type=Census", name);
  }

  JsonObject report() {
    return JsonParser.parseString(ask("report")).getAsJsonObject();
  }

  long events() {
    return report().get("events").getAsLong();
  }

  List<JsonObject> rows(String logger) {
    return CensusProbe.rows(report()).stream()
        .filter(row -> row.get("logger").getAsString().equals(logger))
        .toList();
  }

  /**
   * Checks the events by logger and level against the lines written, and returns how many were
   * counted. Logback writes nothing that is logged from inside a layout, so a row with no bytes has
   * no lines.
   */
  long assertCensusEqualsOutput() {
    awaitCensus();
    soon(() -> assertThat(counted()).isEqualTo(written()));
    assertThat(attribute("InternalErrors")).as(() -> attribute("LastInternalError")).isEqualTo("0");
    // Both sums are of one report, since a server that has stopped may still log a last line.
    JsonObject report = report();
    long inRows =
        CensusProbe.rows(report).stream().mapToLong(row -> row.get("events").getAsLong()).sum();
    assertThat(report.get("events").getAsLong()).isEqualTo(inRows);
    return inRows;
  }

  String out() {
    return child.out();
  }

  String err() {
    return child.err();
  }

  /** Ends it as a service manager would, and waits for its shutdown hooks. */
  void terminate() {
    child.terminate();
    child.awaitExit();
  }

  @Override
  public void close() {
    child.close();
  }

  private Map<String, Long> counted() {
    return CensusProbe.rows(report()).stream()
        .filter(row -> row.get("bytes").getAsLong() > 0)
        .collect(
            groupingBy(
                row -> row.get("level").getAsString() + " " + row.get("logger").getAsString(),
                summingLong(row -> row.get("events").getAsLong())));
  }

  private Map<String, Long> written() {
    return child
        .out()
        .lines()
        .filter(line -> line.startsWith("OUT "))
        .map(line -> line.split(" ", 4))
        .collect(
            groupingBy(words -> words[1].replace("FATAL", "ERROR") + " " + words[2], counting()));
  }

  /** Waits until the assertion holds. */
  static void soon(ThrowingRunnable assertion) {
    await()
        .pollDelay(Duration.ZERO)
        .pollInSameThread()
        .atMost(Duration.ofMinutes(1))
        .untilAsserted(assertion);
  }
}
