/** Finds, parses and watches the rules file, and assigns log types to events by its rules. */
@NullMarked
package dev.logcensus.internal.rules;

import org.jspecify.annotations.NullMarked;
