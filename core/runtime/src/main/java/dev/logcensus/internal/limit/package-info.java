/** Acts on single statements as they are logged: limits them, and shows their next events. */
@NullMarked
package dev.logcensus.internal.limit;

import org.jspecify.annotations.NullMarked;
