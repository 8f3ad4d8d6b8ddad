/** Answers the command line of the same machine, through a file. */
@NullMarked
package dev.logcensus.internal.requests;

import org.jspecify.annotations.NullMarked;
