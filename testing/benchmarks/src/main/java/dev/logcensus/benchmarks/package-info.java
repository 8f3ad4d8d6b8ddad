/** Benchmarks that compare logcensus with alternatives. */
@NullMarked
package dev.logcensus.benchmarks;

import org.jspecify.annotations.NullMarked;
