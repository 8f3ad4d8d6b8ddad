/**
 * Infers templates from the text of messages that were built at run time. It masks values, learns
 * which words vary, and merges similar statements. {@link
 * dev.logcensus.internal.miner.TemplateMiner} is the place to start.
 */
@NullMarked
package dev.logcensus.internal.miner;

import org.jspecify.annotations.NullMarked;
