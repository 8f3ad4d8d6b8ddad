/** Helpers shared by the soak test, the fault injection tests, the race tests and the fuzzers. */
@NullMarked
package dev.logcensus.stress;

import org.jspecify.annotations.NullMarked;
