/** Summaries outside the process: their origin, their bytes and their files. */
@NullMarked
package dev.logcensus.internal.snapshot;

import org.jspecify.annotations.NullMarked;
