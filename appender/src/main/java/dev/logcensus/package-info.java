/**
 * The Java API of logcensus: read the ranking of this JVM's log statements, and listen for new and
 * surging ones. Start at {@link dev.logcensus.LogCensus}.
 *
 * <p>All results are immutable. Later versions may add methods to these types, and remove none.
 * Packages named {@code internal} or {@code shaded} are not API.
 */
@NullMarked
package dev.logcensus;

import org.jspecify.annotations.NullMarked;
