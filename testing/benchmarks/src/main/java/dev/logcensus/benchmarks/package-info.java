/** Benchmarks of the product beside its peers. */
@NullMarked
package dev.logcensus.benchmarks;

import org.jspecify.annotations.NullMarked;
