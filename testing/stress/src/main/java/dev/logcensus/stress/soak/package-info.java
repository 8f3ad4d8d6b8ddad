/** The soak test, which exercises everything at once for a given time in a small heap. */
@NullMarked
package dev.logcensus.stress.soak;

import org.jspecify.annotations.NullMarked;
