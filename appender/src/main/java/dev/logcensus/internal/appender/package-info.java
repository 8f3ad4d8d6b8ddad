/** The code that the Logback and Log4j 2 appenders share. */
@NullMarked
package dev.logcensus.internal.appender;

import org.jspecify.annotations.NullMarked;
