/** The clock and the count of internal errors, which every other package may use. */
@NullMarked
package dev.logcensus.internal.base;

import org.jspecify.annotations.NullMarked;
