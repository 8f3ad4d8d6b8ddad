/** What runs off the logging thread: classify, name the statement, and update the summaries. */
@NullMarked
package dev.logcensus.summarize;

import org.jspecify.annotations.NullMarked;
