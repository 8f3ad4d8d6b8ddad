/** Answers from a snapshot, as text and JSON. */
@NullMarked
package dev.logcensus.internal.report;

import org.jspecify.annotations.NullMarked;
