/** The primitives of the binary snapshot format. */
@NullMarked
package dev.logcensus.wire;

import org.jspecify.annotations.NullMarked;
