/** The fleet's state: sums, windows, input positions, and their MBeans. */
@NullMarked
package dev.logcensus.fleet.merge;

import org.jspecify.annotations.NullMarked;
