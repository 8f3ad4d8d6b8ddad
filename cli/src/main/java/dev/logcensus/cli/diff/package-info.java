/** What changed between two stretches of logging. */
@NullMarked
package dev.logcensus.cli.diff;

import org.jspecify.annotations.NullMarked;
