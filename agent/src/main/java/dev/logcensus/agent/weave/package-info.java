/** Rewrites the bytecode of logging frameworks so that they call the agent's bridge. */
@NullMarked
package dev.logcensus.agent.weave;

import org.jspecify.annotations.NullMarked;
