/** Finds the JVMs of this machine, also those in containers, and loads the agent into them. */
@NullMarked
package dev.logcensus.cli.attach;

import org.jspecify.annotations.NullMarked;
