/** What the public API and the Micrometer binder ask of a census, in JDK types only. */
@NullMarked
package dev.logcensus.internal.queries;

import org.jspecify.annotations.NullMarked;
