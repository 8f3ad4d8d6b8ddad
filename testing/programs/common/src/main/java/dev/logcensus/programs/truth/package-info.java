/** Records each event of a program with its whole stack, as the truth to score against. */
@NullMarked
package dev.logcensus.programs.truth;

import org.jspecify.annotations.NullMarked;
