/** Measures how well the rows of a report agree with the call sites of real programs. */
@NullMarked
package dev.logcensus.benchmarks.accuracy;

import org.jspecify.annotations.NullMarked;
