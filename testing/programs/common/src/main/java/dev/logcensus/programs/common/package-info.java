/** What every program does in the same way. */
@NullMarked
package dev.logcensus.programs.common;

import org.jspecify.annotations.NullMarked;
