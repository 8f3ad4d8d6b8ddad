/** Streaming summaries in bounded memory, each with a stated error. None is thread-safe. */
@NullMarked
package dev.logcensus.internal.sketch;

import org.jspecify.annotations.NullMarked;
