/** What the two appenders share. */
@NullMarked
package dev.logcensus.internal.appender;

import org.jspecify.annotations.NullMarked;
