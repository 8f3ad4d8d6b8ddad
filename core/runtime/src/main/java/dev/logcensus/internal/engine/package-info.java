/** Wires capture, rules, summarizer and storage together. It starts no periodic work itself. */
@NullMarked
package dev.logcensus.internal.engine;

import org.jspecify.annotations.NullMarked;
