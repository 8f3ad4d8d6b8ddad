package dev.logcensus.fleet.ship;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.batch.Fit;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.snapshot.Snapshot;
import dev.logcensus.snapshot.SnapshotFile;
import dev.logcensus.summarize.Ticker;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.KafkaException;
import org.jspecify.annotations.Nullable;

/** Empties an outbox into the summaries topic. */
public final class Shipper implements AutoCloseable {
  /** Short, so that files are still taken in while the broker is away. */
  private static final Map<String, Integer> TIMEOUTS =
      Map.of("max.block.ms", 10_000, "request.timeout.ms", 10_000, "delivery.timeout.ms", 20_000);

  private final Settings settings;
  private final Outbox outbox;
  private @Nullable KafkaProducer<byte[], byte[]> producer;

  public Shipper(Settings settings, Outbox outbox) {
    this.settings = settings;
    this.outbox = outbox;
  }

  /** Sends all that is new, and returns how many files that was. After a failure, call again. */
  public int ship() throws IOException, InterruptedException {
    outbox.fill(Ticker.SYSTEM.wallMillis());
    List<Path> copies = outbox.waiting();
    for (Path copy : copies) {
      send(SnapshotFile.read(copy));
      Files.delete(copy);
    }
    return copies.size();
  }

  @Override
  public void close() {
    if (producer != null) {
      producer.close(Duration.ZERO);
      producer = null;
    }
  }

  private void send(Snapshot snapshot) throws IOException, InterruptedException {
    // A run keeps to one partition, so its files arrive in order.
    long run = snapshot.parts().stream().mapToLong(part -> part.source().run()).min().orElse(0);
    byte[] key = Long.toHexString(run).getBytes(UTF_8);
    try {
      if (producer == null) {
        producer = Clients.producer(settings, TIMEOUTS);
      }
      producer
          .send(new ProducerRecord<>(settings.summariesTopic(), key, Fit.encode(snapshot)))
          .get();
    } catch (ExecutionException | KafkaException e) {
      close();
      throw new IOException(
          "cannot send to Kafka: " + requireNonNullElse(e.getCause(), e).getMessage(), e);
    }
  }
}
