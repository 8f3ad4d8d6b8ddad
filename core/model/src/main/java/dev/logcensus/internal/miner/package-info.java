/**
 * Turns built text into templates: masks values, learns word-valued variables and folds statements.
 */
@NullMarked
package dev.logcensus.internal.miner;

import org.jspecify.annotations.NullMarked;
