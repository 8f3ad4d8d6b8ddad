/**
 * The clock, the count of internal errors and a bounded cache, which every other package may use.
 */
@NullMarked
package dev.logcensus.internal.base;

import org.jspecify.annotations.NullMarked;
