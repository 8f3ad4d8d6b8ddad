/**
 * Events that arrive as text, for the fleet and for log files: reads JSON records and stack traces,
 * and counts the events into summaries. The appender and the agent leave this package out.
 */
@NullMarked
package dev.logcensus.internal.records;

import org.jspecify.annotations.NullMarked;
