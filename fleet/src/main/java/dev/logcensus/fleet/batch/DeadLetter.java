package dev.logcensus.fleet.batch;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/** A record that was not counted, and why. */
public record DeadLetter(TopicPartition partition, Batch.Entry entry, String cause)
    implements Serializable {}
