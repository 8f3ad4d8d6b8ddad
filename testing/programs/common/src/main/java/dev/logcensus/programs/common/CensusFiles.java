package dev.logcensus.programs.common;

import java.io.IOException;
import java.io.Writer;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Properties;
import java.util.stream.Collectors;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.openmbean.TabularData;

/**
 * Saves what the census of this JVM says. A program does this itself, because a JMX connection from
 * outside would make it log more.
 */
public final class CensusFiles {
  /** The system property that names the folder for the files. */
  public static final String FOLDER = "program.census";

  public static final String REPORT = "census.json";
  public static final String SNAPSHOT = "census.lcs";

  /** The series for Prometheus, one on each line. */
  public static final String SERIES = "series.txt";

  /** The census's internal errors. */
  public static final String HEALTH = "health.properties";

  private static final String STRING = String.class.getName();

  private CensusFiles() {}

  static void write(Path folder) throws JMException, IOException, InterruptedException {
    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName census = new ObjectName("logcensus:type=Census");
    ObjectName metrics = new ObjectName("logcensus:type=Metrics");
    // The agent's MBeans follow the MBean server by some milliseconds.
    for (int tries = 0; tries < 3000 && !server.isRegistered(metrics); tries++) {
      Thread.sleep(10);
    }
    Object report =
        server.invoke(
            census,
            "reportJson",
            new Object[] {"all", "bytes", 10_000},
            new String[] {STRING, STRING, "int"});
    Files.writeString(folder.resolve(REPORT), (String) report);
    Object snapshot =
        server.invoke(census, "snapshot", new Object[] {"all"}, new String[] {STRING});
    Files.write(folder.resolve(SNAPSHOT), (byte[]) snapshot);
    StringBuilder series = new StringBuilder();
    for (String table : new String[] {"Counters", "Gauges"}) {
      series.append(
          ((TabularData) server.getAttribute(metrics, table))
              .keySet().stream().map(key -> key + "\n").collect(Collectors.joining()));
    }
    Files.writeString(folder.resolve(SERIES), series);

    Properties health = new Properties();
    for (String name : new String[] {"InternalErrors", "LastInternalError"}) {
      health.setProperty(name, String.valueOf(server.getAttribute(census, name)));
    }
    try (Writer out = Files.newBufferedWriter(folder.resolve(HEALTH))) {
      health.store(out, null);
    }
  }
}
