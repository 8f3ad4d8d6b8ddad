package dev.logcensus.fleet.kafka;

import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.batch.Batch;
import dev.logcensus.fleet.batch.OffsetRange;
import dev.logcensus.fleet.settings.Settings;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.ConsumerRecords;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.clients.consumer.OffsetAndMetadata;
import org.apache.kafka.clients.consumer.OffsetOutOfRangeException;
import org.apache.kafka.common.KafkaException;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/**
 * Reads its share of the partitions of the events and summaries topics, in batches. Each batch
 * begins where the one before it ended. Not thread-safe.
 */
public final class BatchReader implements AutoCloseable {
  /** The broker gathers a batch for a quarter of a second, unless a megabyte is there sooner. */
  private static final Map<String, Object> BATCHING =
      Map.of(
          "fetch.min.bytes", 1 << 20,
          "fetch.max.wait.ms", 250,
          "max.partition.fetch.bytes", 4 << 20,
          "receive.buffer.bytes", -1,
          "max.poll.records", 20_000);

  private static final Duration POLL = Duration.ofMillis(50);
  private static final Duration TIMEOUT = Duration.ofSeconds(10);
  private static final long HEARTBEAT_MILLIS = 1000;
  private static final byte[] NO_VALUE = {};

  private final Settings settings;
  private final int index;
  private final int readers;
  private final KafkaConsumer<byte[], byte[]> consumer;
  private final Map<TopicPartition, Long> positions = new HashMap<>();
  private final Set<TopicPartition> needsSeek = new HashSet<>();

  /** The partitions whose next records Kafka has deleted. */
  private final Set<TopicPartition> overtaken = new HashSet<>();

  private long heartbeatAt = Long.MIN_VALUE;

  /** Creates reader number {@code index}, counted from 0, of {@code readers}. */
  public BatchReader(Settings settings, int index, int readers) {
    this.settings = settings;
    this.index = index;
    this.readers = readers;
    this.consumer = Clients.consumer(settings, BATCHING);
  }

  /**
   * Makes the next batch of this partition begin at the offset that the merge bolt last announced.
   */
  public void rewind(TopicPartition partition) {
    needsSeek.add(partition);
  }

  public List<Batch> poll(long steadyMillis) {
    boolean isHeartbeat = steadyMillis >= heartbeatAt;
    if (isHeartbeat) {
      heartbeatAt = steadyMillis + HEARTBEAT_MILLIS;
      findPartitions();
      // A poll merely finds nothing while the brokers are away. This fails, so no batch is sent.
      consumer.endOffsets(consumer.assignment(), TIMEOUT);
    }
    findPositions();
    if (positions.isEmpty()) {
      return List.of();
    }
    ConsumerRecords<byte[], byte[]> records = fetch();
    List<Batch> batches = new ArrayList<>();
    for (Map.Entry<TopicPartition, Long> position : positions.entrySet()) {
      List<ConsumerRecord<byte[], byte[]>> own = records.records(position.getKey());
      // An idle partition sends empty batches, so that a merge bolt that has restarted can reject
      // one and make the reader rewind.
      if (isHeartbeat || !own.isEmpty()) {
        Batch batch = batch(position.getKey(), position.getValue(), own);
        position.setValue(batch.span().end());
        batches.add(batch);
      }
    }
    return batches;
  }

  @Override
  public void close() {
    consumer.close();
  }

  private ConsumerRecords<byte[], byte[]> fetch() {
    try {
      return consumer.poll(POLL);
    } catch (OffsetOutOfRangeException e) {
      consumer.seekToBeginning(e.partitions());
      if (e.offsetOutOfRangePartitions().values().stream().allMatch(offset -> offset == 0)) {
        return ConsumerRecords.empty();
      }
      overtaken.addAll(e.partitions());
      throw new KafkaException(
          "Kafka no longer has the records at %s; going on with the oldest that it has"
              .formatted(e.offsetOutOfRangePartitions()),
          e);
    }
  }

  private void findPartitions() {
    Set<TopicPartition> own = new HashSet<>(consumer.assignment());
    for (String topic : List.of(settings.eventsTopic(), settings.summariesTopic())) {
      for (PartitionInfo info : consumer.partitionsFor(topic, TIMEOUT)) {
        TopicPartition partition = new TopicPartition(topic, info.partition());
        if (info.partition() % readers == index && own.add(partition)) {
          needsSeek.add(partition);
          consumer.assign(own);
        }
      }
    }
  }

  private void findPositions() {
    if (needsSeek.isEmpty()) {
      return;
    }
    Map<TopicPartition, OffsetAndMetadata> announced = consumer.committed(needsSeek, TIMEOUT);
    for (TopicPartition partition : needsSeek) {
      OffsetAndMetadata offset = announced.get(partition);
      long position = offset == null ? 0 : offset.offset();
      positions.put(partition, position);
      consumer.seek(partition, position);
    }
    needsSeek.clear();
  }

  private Batch batch(
      TopicPartition partition, long from, List<ConsumerRecord<byte[], byte[]>> records) {
    List<Batch.BatchRecord> entries = new ArrayList<>(records.size());
    long end = from;
    for (ConsumerRecord<byte[], byte[]> record : records) {
      byte[] value = requireNonNullElse(record.value(), NO_VALUE);
      entries.add(new Batch.BatchRecord(record.offset(), record.timestamp(), value));
      end = record.offset() + 1;
    }
    long lost =
        !records.isEmpty() && overtaken.remove(partition) ? records.get(0).offset() - from : 0;
    long lag = consumer.currentLag(partition).orElse(0);
    return new Batch(new OffsetRange(partition, from, end, lost, lag), entries);
  }
}
