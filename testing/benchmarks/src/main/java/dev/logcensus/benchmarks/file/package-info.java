/** Measures what the census adds to a program that does nothing but log to a file. */
@NullMarked
package dev.logcensus.benchmarks.file;

import org.jspecify.annotations.NullMarked;
