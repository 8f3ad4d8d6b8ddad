package dev.logcensus.fleet.batch;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/** The offsets of one partition from {@code from} up to but not including {@code end}. */
public record OffsetRange(TopicPartition partition, long from, long end) implements Serializable {}
