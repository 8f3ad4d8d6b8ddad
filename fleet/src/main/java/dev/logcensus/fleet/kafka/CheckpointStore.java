package dev.logcensus.fleet.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.logcensus.fleet.batch.DeadLetter;
import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.merge.Checkpoint;
import dev.logcensus.fleet.merge.FleetState;
import dev.logcensus.fleet.merge.ServiceResult;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Faults;
import dev.logcensus.internal.base.Ticker;
import dev.logcensus.internal.text.Printable;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.TopicPartition;

/**
 * Stores the fleet's state in Kafka. A checkpoint's state, results and dead letters are one
 * transaction, and opening a store fences any earlier one. After any exception, close it and open
 * another.
 */
public final class CheckpointStore implements AutoCloseable {
  private static final int CHUNK_BYTES = 512 << 10;
  private static final int MAX_CAUSE = 500;
  private static final String CHUNKS = "chunks";
  private static final long WINDOWS_MILLIS = Duration.ofHours(1).toMillis();

  private final Settings settings;
  private final KafkaProducer<byte[], byte[]> producer;
  private final KafkaConsumer<byte[], byte[]> group;

  public CheckpointStore(Settings settings) {
    this.settings = settings;
    Clients.createTopics(settings);
    producer = Clients.producer(settings, Map.of("transactional.id", settings.name()));
    group = Clients.consumer(settings, Map.of());
  }

  /** Returns the state of the last checkpoint, or a new state if there is none. */
  public FleetState load(Ticker ticker, Faults faults) throws IOException {
    producer.initTransactions();
    Map<String, byte[]> latest = new HashMap<>();
    Topics.read(
        settings,
        settings.stateTopic(),
        0,
        record -> latest.put(new String(record.key(), UTF_8), record.value()));
    byte[] chunks = latest.get(CHUNKS);
    if (chunks == null) {
      return new FleetState(settings, ticker, faults);
    }
    ByteArrayOutputStream state = new ByteArrayOutputStream();
    for (int i = 0; i < Integer.parseInt(new String(chunks, UTF_8)); i++) {
      state.writeBytes(requireNonNull(latest.get("" + i), "a chunk of the checkpoint is missing"));
    }
    FleetState resumed = FleetState.resume(settings, ticker, faults, state.toByteArray());
    Topics.read(
        settings,
        settings.resultsTopic(),
        ticker.wallMillis() - WINDOWS_MILLIS,
        record -> resumed.replay(Topics.result(record)));
    return resumed;
  }

  public void save(Checkpoint checkpoint) {
    producer.beginTransaction();
    byte[] state = checkpoint.state();
    int chunks = 0;
    for (int at = 0; at < state.length; at += CHUNK_BYTES) {
      byte[] chunk = Arrays.copyOfRange(state, at, Math.min(state.length, at + CHUNK_BYTES));
      send(new ProducerRecord<>(settings.stateTopic(), utf8(chunks++), chunk));
    }
    send(new ProducerRecord<>(settings.stateTopic(), utf8(CHUNKS), utf8(chunks)));
    checkpoint.results().forEach(result -> send(record(result)));
    checkpoint.deadLetters().forEach(letter -> send(record(letter)));
    producer.commitTransaction();
  }

  /**
   * Publishes the state's positions as the consumer group's offsets. These only guide the readers
   * and lag monitors; the authoritative offsets are inside the checkpoint.
   */
  public void announce(Map<TopicPartition, Long> positions) {
    Map<TopicPartition, OffsetAndMetadata> offsets = new HashMap<>();
    positions.forEach(
        (partition, offset) -> {
          // A commit for a deleted topic would never return.
          if (Set.of(settings.eventsTopic(), settings.summariesTopic())
              .contains(partition.topic())) {
            offsets.put(partition, new OffsetAndMetadata(offset));
          }
        });
    group.commitSync(offsets);
  }

  @Override
  public void close() {
    try (group) {
      producer.close(Duration.ZERO);
    }
  }

  @SuppressWarnings("FutureReturnValueIgnored") // A failed send fails the commit.
  private void send(ProducerRecord<byte[], byte[]> record) {
    producer.send(record);
  }

  private ProducerRecord<byte[], byte[]> record(ServiceResult result) {
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            settings.resultsTopic(), 0, result.millis(), utf8(result.service()), result.snapshot());
    if (result.isLate()) {
      record.headers().add(Topics.LATE, utf8(true));
    }
    return record;
  }

  private ProducerRecord<byte[], byte[]> record(DeadLetter letter) {
    byte[] value = letter.entry().value();
    String cause = letter.cause();
    ProducerRecord<byte[], byte[]> record =
        new ProducerRecord<>(
            settings.deadLettersTopic(),
            utf8(letter.partition() + "@" + letter.entry().offset()),
            Arrays.copyOf(value, Math.min(value.length, SizeLimits.RECORD_BYTES)));
    record
        .headers()
        .add("cause", utf8(Printable.of(cause.substring(0, Math.min(cause.length(), MAX_CAUSE)))));
    return record;
  }

  private static byte[] utf8(Object value) {
    return value.toString().getBytes(UTF_8);
  }
}
