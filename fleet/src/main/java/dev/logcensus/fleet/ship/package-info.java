/** Sends snapshot files to Kafka, and saves the fleet's results as snapshot files. */
@NullMarked
package dev.logcensus.fleet.ship;

import org.jspecify.annotations.NullMarked;
