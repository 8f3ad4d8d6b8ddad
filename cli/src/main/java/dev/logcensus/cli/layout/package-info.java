/**
 * Finds the layout of a log from a sample of its lines, and splits a line into time, level, logger
 * and message. Splitting never depends on which digit stands somewhere, only on where digits stand,
 * so a reader may reuse the result for lines that differ in digits alone.
 */
@NullMarked
package dev.logcensus.cli.layout;

import org.jspecify.annotations.NullMarked;
