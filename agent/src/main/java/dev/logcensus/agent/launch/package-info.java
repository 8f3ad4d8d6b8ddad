/** All that the system class loader loads of the agent. Compiled for Java 8. */
@NullMarked
package dev.logcensus.agent.launch;

import org.jspecify.annotations.NullMarked;
