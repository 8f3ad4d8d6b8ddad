/** What changed between two snapshots, as text and JSON. */
@NullMarked
package dev.logcensus.internal.diff;

import org.jspecify.annotations.NullMarked;
