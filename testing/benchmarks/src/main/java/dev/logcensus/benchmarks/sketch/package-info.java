/** Compares our frequent-items sketch with that of DataSketches. */
@NullMarked
package dev.logcensus.benchmarks.sketch;

import org.jspecify.annotations.NullMarked;
