/** The topology: thin spouts and bolts around the other packages. */
@NullMarked
package dev.logcensus.fleet.storm;

import org.jspecify.annotations.NullMarked;
