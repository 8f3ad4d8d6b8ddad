/** Where events go when they leave the JVM, and the rule by which their bytes count once. */
@NullMarked
package dev.logcensus.internal.destination;

import org.jspecify.annotations.NullMarked;
