/**
 * The work that is done off the logging threads: it classifies captured events, finds their
 * statements, and updates the summaries.
 */
@NullMarked
package dev.logcensus.internal.aggregate;

import org.jspecify.annotations.NullMarked;
