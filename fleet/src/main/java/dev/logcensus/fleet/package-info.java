/** The fleet's command line: submit, ship and save. */
@NullMarked
package dev.logcensus.fleet;

import org.jspecify.annotations.NullMarked;
