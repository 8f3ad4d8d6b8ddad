/** WFIC beside DataSketches' frequent items. */
@NullMarked
package dev.logcensus.benchmarks.sketch;

import org.jspecify.annotations.NullMarked;
