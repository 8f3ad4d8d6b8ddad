package dev.logcensus.stress.soak;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.classic.joran.JoranConfigurator;
import ch.qos.logback.core.joran.spi.JoranException;
import com.google.gson.JsonObject;
import dev.logcensus.testkit.CensusProbe;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.SplittableRandom;
import javax.management.JMException;
import javax.management.MBeanAttributeInfo;
import javax.management.ObjectName;
import org.slf4j.LoggerFactory;

/**
 * Acts on a running census during the soak test as people and tools would: it edits the rules, sets
 * limits, reconfigures Logback, queries and scrapes.
 */
final class Operator {
  private static final String SNAPSHOTS = "snapshots: {directory: snapshots, interval: 3s}\n";

  /** The rules files that are written in turn. The last is invalid on purpose. */
  private static final List<String> VERSIONS =
      List.of(
          """
          types:
            - {name: payments, logger: shop.payments, weight: %d}
          distinct: {users: user}
          breakdown: [tenant]
          together: {key: trace}
          limits: [{traces: 1/m}, {logger: shop, sample: 20%%, key: trace}]
          """,
          """
          types:
            - {name: probes, logger: probes, ignore: true}
            - {name: shop%d, logger: shop, weight: 3}
          masks: ['shipped to \\w+']
          """,
          """
          epsilon: 0.002
          distinct: {traces%d: trace}
          builtText: withhold
          limits: [{logger: shop, rate: 20/s}, {levels: [WARN], rate: 1/s}]
          """,
          "types:\n  - {name: broken, wieght: %d}\n");

  private static final List<String> WINDOWS = List.of("1m", "5m", "1h", "all");
  private static final List<String> ORDERS = List.of("weight", "events", "bytes", "surge");

  private final Path rules;
  private int edits;

  Operator(Path folder) throws IOException {
    rules = folder.resolve("logcensus.yaml");
    editRules();
    System.setProperty("logcensus.rules", rules.toString());
  }

  Path snapshots() {
    return rules.resolveSibling("snapshots");
  }

  void editRules() throws IOException {
    String version = VERSIONS.get(edits % VERSIONS.size());
    Files.writeString(rules, SNAPSHOTS + version.formatted(++edits));
  }

  void reconfigure() throws JoranException {
    JoranConfigurator configurator = new JoranConfigurator();
    configurator.setContext(context());
    context().reset();
    configurator.doConfigure(Operator.class.getResource("/logback.xml"));
  }

  void stopLogging() {
    context().stop();
  }

  void ask(CensusProbe census, SplittableRandom random) {
    String window = WINDOWS.get(random.nextInt(WINDOWS.size()));
    switch (random.nextInt(4)) {
      case 0 -> census.invoke("snapshot", window);
      case 1 -> census.invoke("overview", window);
      case 2 -> census.invoke("together", 10);
      default -> census.report(window, ORDERS.get(random.nextInt(ORDERS.size())), 50);
    }
  }

  /** Limits one of the busiest statements for a few seconds. */
  void limit(CensusProbe census, SplittableRandom random) {
    // The probes are ignored at times, and then their suppressed events count as ignored.
    List<JsonObject> rows =
        CensusProbe.rows(census.report("all", "events", 5)).stream()
            .filter(row -> !row.get("logger").getAsString().equals("probes"))
            .toList();
    if (!rows.isEmpty()) {
      JsonObject row = rows.get(random.nextInt(rows.size()));
      String terms =
          random.nextBoolean() ? "100/s" : "sample=5% level=" + row.get("level").getAsString();
      census.invoke("limit", row.get("id").getAsString(), terms, "5s");
    }
  }

  /** Reads every attribute, as an exporter does. */
  void scrape(CensusProbe census) throws IOException, JMException {
    for (String name : census.names("*")) {
      // The MBean of a type may be gone by now.
      if (!name.contains("type=LogType")) {
        ObjectName bean = new ObjectName(name);
        for (MBeanAttributeInfo attribute : census.server().getMBeanInfo(bean).getAttributes()) {
          census.server().getAttribute(bean, attribute.getName());
        }
      }
    }
  }

  private static LoggerContext context() {
    return (LoggerContext) LoggerFactory.getILoggerFactory();
  }
}
