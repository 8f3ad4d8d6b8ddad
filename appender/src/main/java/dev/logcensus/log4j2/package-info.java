/** The Log4j 2 appender. */
@NullMarked
package dev.logcensus.log4j2;

import org.jspecify.annotations.NullMarked;
