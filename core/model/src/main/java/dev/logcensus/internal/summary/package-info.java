/** What is known about a stretch of logging: mergeable, storable and bounded in size. */
@NullMarked
package dev.logcensus.internal.summary;

import org.jspecify.annotations.NullMarked;
