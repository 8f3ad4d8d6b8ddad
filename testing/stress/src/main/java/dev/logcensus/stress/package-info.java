/** What the soak, the injected faults, the races and the fuzzers share. */
@NullMarked
package dev.logcensus.stress;

import org.jspecify.annotations.NullMarked;
