package dev.logcensus.fleet.demo;

import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.fleet.storm.FleetTopology;
import java.io.PrintStream;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import javax.management.MBeanServer;
import javax.management.ObjectName;

/**
 * The fleet demo. It sends the events of {@link PaperExperiment} through Kafka and Storm, and
 * prints the rankings from the MBeans.
 */
public final class FleetDemo {
  private static final Duration TIMEOUT = Duration.ofMinutes(3);
  private static final String[] REPORT = {"java.lang.String", "java.lang.String", "int"};

  private FleetDemo() {}

  /** Takes a folder to work in, then {@code --json} or nothing. */
  public static void main(String[] args) {
    PrintStream out = System.out;
    System.setOut(System.err);
    int status = 1;
    try {
      run(Path.of(args[0]), List.of(args).contains("--json"), out);
      status = 0;
    } catch (Exception e) {
      System.err.println("The demo failed: " + e);
    } finally {
      // The servers hold nothing worth an orderly shutdown, which would take longer than the demo.
      Runtime.getRuntime().halt(status);
    }
  }

  private static void run(Path folder, boolean json, PrintStream out) throws Exception {
    System.err.println("Starting Kafka and Storm on loopback...");
    Broker broker = new Broker(folder.resolve("kafka"));
    Path rules = Files.writeString(folder.resolve("rules.yaml"), PaperExperiment.RULES);
    Settings settings =
        new Settings(
            Map.of(
                "kafka.bootstrap.servers",
                broker.address(),
                "rules",
                rules.toString(),
                "workers",
                "1"));
    Clients.createTopics(settings);
    LocalStorm.start(folder.resolve("zookeeper"))
        .submitTopology(
            settings.name(), FleetTopology.config(settings), FleetTopology.of(settings));
    System.err.println("Sending the paper's 10,000 events...");
    PaperExperiment.send(settings, PaperExperiment.records());

    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName census = new ObjectName("logcensus:type=Census");
    long deadline = System.nanoTime() + TIMEOUT.toNanos();
    while (!server.isRegistered(census)
        || (Long) server.getAttribute(census, "Events") < PaperExperiment.EVENTS) {
      if (System.nanoTime() - deadline > 0) {
        throw new IllegalStateException("the events were not counted within three minutes");
      }
      Thread.sleep(100);
    }
    for (String by : json ? List.of("weight") : List.of("events", "weight")) {
      Object[] arguments = {"all", by, 10};
      out.println(server.invoke(census, json ? "reportJson" : "report", arguments, REPORT));
    }
    out.flush();
  }
}
