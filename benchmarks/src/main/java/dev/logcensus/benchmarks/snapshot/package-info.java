/** Merging snapshot files through the packaged command. */
@NullMarked
package dev.logcensus.benchmarks.snapshot;

import org.jspecify.annotations.NullMarked;
