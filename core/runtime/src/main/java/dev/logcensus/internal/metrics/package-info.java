/** The time series that monitoring systems get, defined once for all of them. */
@NullMarked
package dev.logcensus.internal.metrics;

import org.jspecify.annotations.NullMarked;
