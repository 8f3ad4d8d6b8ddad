/** How well and how fast built text is grouped. */
@NullMarked
package dev.logcensus.benchmarks.template;

import org.jspecify.annotations.NullMarked;
