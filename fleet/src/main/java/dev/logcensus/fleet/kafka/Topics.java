package dev.logcensus.fleet.kafka;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.logcensus.fleet.batch.SizeLimits;
import dev.logcensus.fleet.merge.ServiceResult;
import dev.logcensus.fleet.settings.Settings;
import dev.logcensus.internal.base.Ticker;
import java.io.IOException;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import org.apache.kafka.clients.consumer.ConsumerRecord;
import org.apache.kafka.clients.consumer.KafkaConsumer;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.TopicPartition;

/** Reads the state and results topics, which the merge bolt writes. */
public final class Topics {
  static final String LATE = "late";

  private static final Duration POLL = Duration.ofMillis(100);
  private static final long TIMEOUT_MILLIS = 60_000;

  /** Takes records one at a time. */
  public interface RecordHandler {
    void accept(ConsumerRecord<byte[], byte[]> record) throws IOException;
  }

  private Topics() {}

  /**
   * Passes on every committed record from {@code sinceMillis} up to the present end of the topic.
   */
  public static void read(Settings settings, String topic, long sinceMillis, RecordHandler sink)
      throws IOException {
    try (KafkaConsumer<byte[], byte[]> consumer =
        Clients.consumer(settings, Map.of("fetch.max.wait.ms", 50))) {
      Map<TopicPartition, Long> since = new HashMap<>();
      for (PartitionInfo info : consumer.partitionsFor(topic)) {
        since.put(new TopicPartition(topic, info.partition()), sinceMillis);
      }
      if (since.isEmpty()) {
        throw new IOException("there is no topic " + topic + "; the topology creates it");
      }
      consumer.assign(since.keySet());
      Map<TopicPartition, Long> ends = consumer.endOffsets(since.keySet());
      consumer
          .offsetsForTimes(since)
          .forEach(
              (partition, first) ->
                  consumer.seek(
                      partition,
                      first == null ? requireNonNull(ends.get(partition)) : first.offset()));
      long lastRecordAt = Ticker.SYSTEM.steadyMillis();
      while (ends.entrySet().stream()
          .anyMatch(end -> consumer.position(end.getKey()) < end.getValue())) {
        for (ConsumerRecord<byte[], byte[]> record : consumer.poll(POLL)) {
          sink.accept(record);
          lastRecordAt = Ticker.SYSTEM.steadyMillis();
        }
        if (Ticker.SYSTEM.steadyMillis() - lastRecordAt > TIMEOUT_MILLIS) {
          throw new IOException("the broker stopped answering before the end of " + topic);
        }
      }
    }
  }

  public static ServiceResult result(ConsumerRecord<byte[], byte[]> record) {
    return new ServiceResult(
        record.key() == null ? SizeLimits.OTHER : new String(record.key(), UTF_8),
        record.headers().lastHeader(LATE) != null,
        record.timestamp(),
        requireNonNullElse(record.value(), new byte[0]));
  }
}
