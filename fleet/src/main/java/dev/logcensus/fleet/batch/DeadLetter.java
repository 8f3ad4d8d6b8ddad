package dev.logcensus.fleet.batch;

import java.io.Serializable;
import org.apache.kafka.common.TopicPartition;

/** A Kafka record that could not be counted, and the reason. It goes to the dead-letter topic. */
public record DeadLetter(TopicPartition partition, Batch.BatchRecord entry, String cause)
    implements Serializable {}
