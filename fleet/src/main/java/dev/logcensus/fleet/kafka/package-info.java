/** The topics, and all that reads and writes them. */
@NullMarked
package dev.logcensus.fleet.kafka;

import org.jspecify.annotations.NullMarked;
