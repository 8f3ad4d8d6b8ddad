/** What changed between two snapshots, as text and JSON. */
@NullMarked
package dev.logcensus.diff;

import org.jspecify.annotations.NullMarked;
