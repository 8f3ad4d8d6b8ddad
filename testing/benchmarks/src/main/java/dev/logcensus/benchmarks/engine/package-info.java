/** The engine without a framework: its memory, its rate and the time of a read. */
@NullMarked
package dev.logcensus.benchmarks.engine;

import org.jspecify.annotations.NullMarked;
