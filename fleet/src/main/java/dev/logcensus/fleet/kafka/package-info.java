/** Reads and writes the fleet's Kafka topics. */
@NullMarked
package dev.logcensus.fleet.kafka;

import org.jspecify.annotations.NullMarked;
