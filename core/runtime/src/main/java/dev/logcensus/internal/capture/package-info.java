/** What runs on the logging thread: counting in place, or handing over a few copied fields. */
@NullMarked
package dev.logcensus.internal.capture;

import org.jspecify.annotations.NullMarked;
