package dev.logcensus.fleet.batch;

import java.io.Serializable;
import java.util.List;

/** Every record of a span. A batch with none only says where its reader stands. */
public record Batch(OffsetRange span, List<Entry> entries) implements Serializable {
  /** One record, and the time that Kafka has for it. */
  @SuppressWarnings("ArrayRecordComponent") // never compared
  public record Entry(long offset, long millis, byte[] value) implements Serializable {}
}
