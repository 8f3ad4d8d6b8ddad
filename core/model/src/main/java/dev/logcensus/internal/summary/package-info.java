/**
 * The summary of a period of logging and its components. A summary is mergeable, storable and
 * bounded in size.
 */
@NullMarked
package dev.logcensus.internal.summary;

import org.jspecify.annotations.NullMarked;
