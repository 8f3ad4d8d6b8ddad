/** The Logback appender. */
@NullMarked
package dev.logcensus.logback;

import org.jspecify.annotations.NullMarked;
