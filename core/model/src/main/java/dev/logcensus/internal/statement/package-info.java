/** What is counted: a statement, its level and its id. */
@NullMarked
package dev.logcensus.internal.statement;

import org.jspecify.annotations.NullMarked;
