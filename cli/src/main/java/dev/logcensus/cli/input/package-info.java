/** Where snapshots and rules come from. */
@NullMarked
package dev.logcensus.cli.input;

import org.jspecify.annotations.NullMarked;
