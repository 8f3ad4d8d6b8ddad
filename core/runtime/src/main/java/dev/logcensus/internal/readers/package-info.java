/**
 * Turns each framework's events into calls of the capture. A reader loads only its own framework.
 */
@NullMarked
package dev.logcensus.internal.readers;

import org.jspecify.annotations.NullMarked;
