/** Times the packaged command line, from start to exit. */
@NullMarked
package dev.logcensus.benchmarks.cli;

import org.jspecify.annotations.NullMarked;
