/** Answers from a snapshot, as text and JSON. */
@NullMarked
package dev.logcensus.report;

import org.jspecify.annotations.NullMarked;
