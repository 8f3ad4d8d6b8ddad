/** Snapshot files on their way to Kafka, and back. */
@NullMarked
package dev.logcensus.fleet.ship;

import org.jspecify.annotations.NullMarked;
