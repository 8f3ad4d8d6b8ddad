/** The MBeans. They hand out JDK types only, so a client needs none of our classes. */
@NullMarked
package dev.logcensus.internal.jmx;

import org.jspecify.annotations.NullMarked;
