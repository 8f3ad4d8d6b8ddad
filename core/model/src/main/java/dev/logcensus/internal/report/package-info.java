/** Turns a snapshot into rankings and other answers, as text and JSON. */
@NullMarked
package dev.logcensus.internal.report;

import org.jspecify.annotations.NullMarked;
