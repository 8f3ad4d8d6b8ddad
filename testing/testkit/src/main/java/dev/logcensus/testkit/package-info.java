/** Helpers that tests and benchmarks share. */
@NullMarked
package dev.logcensus.testkit;

import org.jspecify.annotations.NullMarked;
