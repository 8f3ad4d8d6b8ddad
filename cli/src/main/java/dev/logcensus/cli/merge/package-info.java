/** Finds which instances contribute most to a sum of snapshots. */
@NullMarked
package dev.logcensus.cli.merge;

import org.jspecify.annotations.NullMarked;
