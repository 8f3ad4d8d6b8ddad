package dev.logcensus.programs.kafka;

import dev.logcensus.programs.common.Incident;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicLong;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.serialization.StringDeserializer;
import org.apache.logging.log4j.Level;
import org.apache.logging.log4j.Marker;
import org.apache.logging.log4j.core.Logger;
import org.apache.logging.log4j.core.LoggerContext;
import org.apache.logging.log4j.core.filter.AbstractFilter;

/** A consumer that keeps trying an address where no broker listens. */
final class WrongAddress {
  /** Counts the warnings as they are logged, before anything could suppress them. */
  private static final class Warnings extends AbstractFilter {
    final AtomicLong count = new AtomicLong();

    @Override
    public Result filter(
        Logger logger, Level level, Marker marker, String format, Object... arguments) {
      if (format != null && format.contains("could not be established")) {
        count.incrementAndGet();
      }
      return Result.NEUTRAL;
    }
  }

  private WrongAddress() {}

  static void run() throws Exception {
    Warnings warnings = new Warnings();
    LoggerContext.getContext(false).addFilter(warnings);
    // The port is ours, so that nothing else can answer there.
    try (Socket notListening = new Socket()) {
      notListening.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
      Map<String, Object> settings =
          Map.of(
              "bootstrap.servers", "127.0.0.1:" + notListening.getLocalPort(),
              "group.id", "billing",
              "enable.metrics.push", false,
              "reconnect.backoff.ms", 5,
              "reconnect.backoff.max.ms", 5,
              "retry.backoff.ms", 5,
              "retry.backoff.max.ms", 5);
      var consumer =
          new KafkaConsumer<>(settings, new StringDeserializer(), new StringDeserializer());
      consumer.subscribe(List.of("orders"));
      Incident.run(1, () -> consumer.poll(Duration.ofMillis(100)), consumer, warnings.count::get);
    }
  }
}
