/** The primitives of the binary snapshot format. */
@NullMarked
package dev.logcensus.internal.wire;

import org.jspecify.annotations.NullMarked;
