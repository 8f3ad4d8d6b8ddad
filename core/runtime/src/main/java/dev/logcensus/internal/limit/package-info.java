/** The terms, allowances and notices of limits, and the callers that wait for a tail. */
@NullMarked
package dev.logcensus.internal.limit;

import org.jspecify.annotations.NullMarked;
