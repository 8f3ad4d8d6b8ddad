/** Turns batches of Kafka records into summaries. */
@NullMarked
package dev.logcensus.fleet.batch;

import org.jspecify.annotations.NullMarked;
