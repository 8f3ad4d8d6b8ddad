/** The rules and weights in force, from a file and a table. */
@NullMarked
package dev.logcensus.fleet.weights;

import org.jspecify.annotations.NullMarked;
