/**
 * The code that runs on the logging thread. It either increments a counter or queues a few copied
 * fields, and never blocks.
 */
@NullMarked
package dev.logcensus.internal.capture;

import org.jspecify.annotations.NullMarked;
