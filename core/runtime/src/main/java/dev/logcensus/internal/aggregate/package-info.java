/** What runs off the logging thread: classify, name the statement, and update the summaries. */
@NullMarked
package dev.logcensus.internal.aggregate;

import org.jspecify.annotations.NullMarked;
