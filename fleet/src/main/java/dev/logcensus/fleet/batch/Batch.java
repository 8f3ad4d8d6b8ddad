package dev.logcensus.fleet.batch;

import java.io.Serializable;
import java.util.List;

/**
 * All the Kafka records in one range of offsets. An empty batch only reports its reader's position.
 */
public record Batch(OffsetRange span, List<BatchRecord> entries) implements Serializable {
  /** One Kafka record, with its offset and timestamp. */
  @SuppressWarnings("ArrayRecordComponent") // Instances are never compared.
  public record BatchRecord(long offset, long millis, byte[] value) implements Serializable {}
}
