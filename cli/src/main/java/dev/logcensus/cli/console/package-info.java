/** Console output for the commands: the two streams, the terminal, failures and exit codes. */
@NullMarked
package dev.logcensus.cli.console;

import org.jspecify.annotations.NullMarked;
