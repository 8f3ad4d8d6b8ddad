/** Defines the metrics once for all monitoring systems: their names, labels and values. */
@NullMarked
package dev.logcensus.internal.metrics;

import org.jspecify.annotations.NullMarked;
