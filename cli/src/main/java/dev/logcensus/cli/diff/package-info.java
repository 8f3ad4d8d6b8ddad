/** Compares two periods of logging, and prints what changed. */
@NullMarked
package dev.logcensus.cli.diff;

import org.jspecify.annotations.NullMarked;
