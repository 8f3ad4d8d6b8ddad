/** Puts calls of the bridge into the classes of logging frameworks. */
@NullMarked
package dev.logcensus.agent.weave;

import org.jspecify.annotations.NullMarked;
