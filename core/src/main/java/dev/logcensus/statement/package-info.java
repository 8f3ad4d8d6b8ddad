/** What is counted: a statement, its level and its id. */
@NullMarked
package dev.logcensus.statement;

import org.jspecify.annotations.NullMarked;
