/** The rules file: finding it, reading it, following its changes, and typing events by it. */
@NullMarked
package dev.logcensus.rules;

import org.jspecify.annotations.NullMarked;
