/** What the agent costs: for each call, beside the appender, and at start-up. */
@NullMarked
package dev.logcensus.benchmarks.agent;

import org.jspecify.annotations.NullMarked;
