package dev.logcensus.fleet.ship;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.kafka.Clients;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.snapshot.Snapshot;
import dev.logcensus.internal.snapshot.SnapshotFile;
import dev.logcensus.internal.summary.Row;
import dev.logcensus.internal.summary.Summary;
import dev.logcensus.internal.summary.Surges;
import dev.logcensus.internal.wire.WireFormatException;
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
import org.apache.kafka.common.errors.RecordTooLargeException;
import org.jspecify.annotations.Nullable;

/** Sends the snapshot files in an {@link Outbox} to the summaries topic. */
public final class Shipper implements AutoCloseable {
  /** The timeouts are short, so that new files are still copied while the broker is down. */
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
      try {
        send(SnapshotFile.read(copy));
      } catch (IOException e) {
        if (!(e.getCause() instanceof WireFormatException
            || e.getCause() instanceof RecordTooLargeException)) {
          throw e;
        }
        // It would fail for ever, and hold up all that follow.
        Path aside = Files.move(copy, Path.of(copy + ".refused"), REPLACE_EXISTING);
        throw new IOException(e.getMessage() + "; set aside as " + aside, e);
      }
      Files.delete(copy);
    }
    return copies.size();
  }

  /**
   * Encodes a snapshot for Kafka. It leaves out the rates of the statements that are not surging,
   * which are half of a file, and which do not add up across JVMs.
   */
  public static byte[] record(Snapshot snapshot) {
    Summary lean = snapshot.summary().copy();
    lean.surges().clear();
    for (Row row : lean.rows()) {
      long id = row.statement().id();
      snapshot
          .summary()
          .surges()
          .of(id)
          .filter(Surges.Surge::isSurging)
          .ifPresent(surge -> lean.surges().add(id, surge));
    }
    return SizeLimits.encode(new Snapshot(snapshot.parts(), lean));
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
      producer.send(new ProducerRecord<>(settings.summariesTopic(), key, record(snapshot))).get();
    } catch (ExecutionException | KafkaException e) {
      close();
      Throwable cause = requireNonNullElse(e.getCause(), e);
      throw new IOException("cannot send to Kafka: " + cause.getMessage(), cause);
    }
  }
}
