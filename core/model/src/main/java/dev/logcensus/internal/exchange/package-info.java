/** What the command line asks of a running census, and what that replies. */
@NullMarked
package dev.logcensus.internal.exchange;

import org.jspecify.annotations.NullMarked;
