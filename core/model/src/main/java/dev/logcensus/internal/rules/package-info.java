/** The rules file: finding it, reading it, following its changes, and typing events by it. */
@NullMarked
package dev.logcensus.internal.rules;

import org.jspecify.annotations.NullMarked;
