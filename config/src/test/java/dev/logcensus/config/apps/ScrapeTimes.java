package dev.logcensus.config.apps;

import dev.logcensus.micrometer.CensusMetrics;
import dev.logcensus.testkit.Words;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import java.io.InputStream;
import java.net.URI;
import java.util.Arrays;
import java.util.concurrent.Callable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** A benchmark, to be run with the exporter. Arguments: its port, and the number of statements. */
public final class ScrapeTimes {
  private static final int WARM_UP = 5;
  private static final int SCRAPES = 9;

  private ScrapeTimes() {}

  public static void main(String[] args) throws Exception {
    URI exporter = URI.create("http://127.0.0.1:" + args[0] + "/metrics");
    int statements = Integer.parseInt(args[1]);
    for (int i = 0; i < statements; i++) {
      log(i);
      if (i % 200 == 0) {
        Thread.sleep(5);
      }
    }
    PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    new CensusMetrics().bindTo(registry);
    double[] viaExporter = new double[SCRAPES];
    double[] viaMicrometer = new double[SCRAPES];
    for (int round = -WARM_UP; round < SCRAPES; round++) {
      for (int i = 0; i < Math.min(statements, 1000); i++) {
        log(i);
      }
      // Long enough for the last reading to be stale.
      Thread.sleep(520);
      viaExporter[Math.max(0, round)] = millis(() -> fetch(exporter));
      viaMicrometer[Math.max(0, round)] = millis(registry::scrape);
    }
    System.out.printf(
        "%.0f statements, %d series: exporter %.1f ms, Micrometer %.1f ms%n",
        registry.get("logcensus.distinct.statements").gauge().value(),
        registry.getMeters().size(),
        median(viaExporter),
        median(viaMicrometer));
  }

  private static void log(int number) {
    Logger log = LoggerFactory.getLogger("com.shop." + Words.of(number));
    // Only a statement with a share of the logging has series.
    for (int times = number < 20 ? 200 : 1; times > 0; times--) {
      if (number % 2 == 0) {
        log.info("Order {} took {} ms", 1, 2);
      } else {
        log.warn("Order {} took {} ms", 1, 2);
      }
    }
  }

  private static byte[] fetch(URI uri) throws Exception {
    try (InputStream in = uri.toURL().openStream()) {
      return in.readAllBytes();
    }
  }

  private static double millis(Callable<?> scrape) throws Exception {
    long start = System.nanoTime();
    scrape.call();
    return (System.nanoTime() - start) / 1e6;
  }

  private static double median(double[] values) {
    Arrays.sort(values);
    return values[values.length / 2];
  }
}
