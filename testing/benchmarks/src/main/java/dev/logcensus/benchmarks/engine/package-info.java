/**
 * Measures the engine without a logging framework: its memory, its idle cost and the time of a
 * read.
 */
@NullMarked
package dev.logcensus.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
