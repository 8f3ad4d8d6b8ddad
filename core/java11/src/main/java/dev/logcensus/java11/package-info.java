/** The step of the build that makes the agent and the appender run on Java 11. */
@NullMarked
package dev.logcensus.java11;

import org.jspecify.annotations.NullMarked;
