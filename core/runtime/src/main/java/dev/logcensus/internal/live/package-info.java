/** The statements of the running application, with their counters, limits and call sites. */
@NullMarked
package dev.logcensus.internal.live;

import org.jspecify.annotations.NullMarked;
