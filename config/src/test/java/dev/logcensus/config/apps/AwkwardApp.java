package dev.logcensus.config.apps;

import dev.logcensus.micrometer.CensusMetrics;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.management.JMX;
import javax.management.MBeanServer;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import javax.management.openmbean.TabularData;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.MDC;

/** Logs what exporters choke on. Arguments: a file for Micrometer's text, and more MBean keys. */
public final class AwkwardApp {
  private static final String TEN = "😀😀😀😀😀😀😀😀😀😀";
  private static final String SEVENTY = TEN + TEN + TEN + TEN + TEN + TEN + TEN;

  /** The first is logged 20 times, which gives it series, the second 40 times, and so on. */
  public static final List<String> TEMPLATES =
      List.of(
          "two\nlines\r\n",
          "say \"{}\" in C:\\temp\\",
          "half \ud83d",
          "half \ud83e",
          "$1 ${x} a=b, template=<c><>Counters: 7",
          "logcensus<type=Metrics, metric=forged, help=><>Gauges: 1",
          "<html><b>Größe</b> 日本 \u2028 \u0085 \u001b[2J",
          "",
          SEVENTY + SEVENTY + SEVENTY + " one",
          SEVENTY + SEVENTY + SEVENTY + " two");

  /** The MBean's attributes. */
  public interface Tables {
    TabularData getCounters();

    TabularData getGauges();
  }

  private AwkwardApp() {}

  public static void main(String[] args) throws Exception {
    Logger log = LoggerFactory.getLogger("awkward, \"logger\"");
    for (int i = 0; i < TEMPLATES.size(); i++) {
      for (int times = 0; times < 20 * (i + 1); times++) {
        log.info(TEMPLATES.get(i), times);
      }
    }
    String name = new StringBuilder("eedebeZ").reverse().toString();
    for (int i = 0; i < 40; i++) {
      String user = List.of("ann", "bob", "cy").get(i % 3);
      MDC.put("userId", user);
      LoggerFactory.getLogger("com.shop.payments").error("Declined", new IllegalStateException());
      LoggerFactory.getLogger("built").warn("Greeted " + name + " as customer " + user.length());
    }

    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new CensusMetrics().bindTo(registry);
    Files.writeString(Path.of(args[0]), registry.scrape());

    MBeanServer server = ManagementFactory.getPlatformMBeanServer();
    ObjectName metrics = new ObjectName("logcensus:type=Metrics");
    for (int i = 1; i < args.length; i++) {
      server.registerMBean(
          new StandardMBean(JMX.newMBeanProxy(server, metrics, Tables.class), Tables.class),
          new ObjectName(metrics + "," + args[i]));
    }
    System.out.println("ready");
    System.in.read();
  }
}
