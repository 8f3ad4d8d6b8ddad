/** Measures what one log call costs with each way of counting it. */
@NullMarked
package dev.logcensus.benchmarks.calls;

import org.jspecify.annotations.NullMarked;
