/** Defines what is counted: a log statement, with its level, its id and its place in the code. */
@NullMarked
package dev.logcensus.internal.statement;

import org.jspecify.annotations.NullMarked;
