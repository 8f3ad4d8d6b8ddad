/** Measures how well and how fast templates are mined from message text. */
@NullMarked
package dev.logcensus.benchmarks.template;

import org.jspecify.annotations.NullMarked;
