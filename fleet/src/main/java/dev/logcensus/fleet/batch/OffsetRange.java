package dev.logcensus.fleet.batch;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/**
 * The offsets of one partition from {@code from} up to but not including {@code end}.
 *
 * @param lost how many at its start Kafka had deleted before they were read
 * @param lag how many came after its end when it was read
 */
public record OffsetRange(TopicPartition partition, long from, long end, long lost, long lag)
    implements Serializable {
  public OffsetRange(TopicPartition partition, long from, long end) {
    this(partition, from, end, 0, 0);
  }
}
