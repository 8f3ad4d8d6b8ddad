/** Reads the times in log lines and records, for the command line and the fleet alike. */
@NullMarked
package dev.logcensus.internal.time;

import org.jspecify.annotations.NullMarked;
