/** The MBeans. They hand out JDK types only, so a client needs none of our classes. */
@NullMarked
package dev.logcensus.jmx;

import org.jspecify.annotations.NullMarked;
