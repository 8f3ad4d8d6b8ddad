/** Starts and stops the agent's census, inside the agent's own class loader. */
@NullMarked
package dev.logcensus.agent;

import org.jspecify.annotations.NullMarked;
