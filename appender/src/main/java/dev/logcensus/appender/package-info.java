/** What the two appenders share. */
@NullMarked
package dev.logcensus.appender;

import org.jspecify.annotations.NullMarked;
