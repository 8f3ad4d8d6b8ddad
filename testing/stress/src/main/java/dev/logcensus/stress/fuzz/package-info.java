/** Targets for Jazzer. Each throws if its oracle does not hold. */
@NullMarked
package dev.logcensus.stress.fuzz;

import org.jspecify.annotations.NullMarked;
