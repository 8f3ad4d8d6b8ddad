/** Gives the census's series to Micrometer. Loaded only where the application has it. */
@NullMarked
package dev.logcensus.micrometer;

import org.jspecify.annotations.NullMarked;
