/**
 * The work that is done off the logging threads: it reads the code behind new messages, classifies
 * captured events, and updates the summaries.
 */
@NullMarked
package dev.logcensus.internal.aggregate;

import org.jspecify.annotations.NullMarked;
