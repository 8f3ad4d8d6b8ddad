/**
 * Opens what the commands read: local and remote JVMs, snapshot files, log files and rules files.
 */
@NullMarked
package dev.logcensus.cli.input;

import org.jspecify.annotations.NullMarked;
