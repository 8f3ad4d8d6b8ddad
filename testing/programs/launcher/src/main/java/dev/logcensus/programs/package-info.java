/** Starts real programs from tests and benchmarks. */
@NullMarked
package dev.logcensus.programs;

import org.jspecify.annotations.NullMarked;
