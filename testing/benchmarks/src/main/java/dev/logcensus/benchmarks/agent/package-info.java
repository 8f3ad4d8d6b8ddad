/** Measures what the agent costs for each log call, compared with the appender, and at start-up. */
@NullMarked
package dev.logcensus.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
