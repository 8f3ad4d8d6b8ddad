/** The commands. Each reads an input and hands a view of it to the console. */
@NullMarked
package dev.logcensus.cli;

import org.jspecify.annotations.NullMarked;
