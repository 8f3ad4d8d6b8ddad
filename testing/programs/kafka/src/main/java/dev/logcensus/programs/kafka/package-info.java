/** A Kafka broker and its clients in one JVM. */
@NullMarked
package dev.logcensus.programs.kafka;

import org.jspecify.annotations.NullMarked;
