/** Everything at once, for as long as asked, in a small heap. */
@NullMarked
package dev.logcensus.stress.soak;

import org.jspecify.annotations.NullMarked;
