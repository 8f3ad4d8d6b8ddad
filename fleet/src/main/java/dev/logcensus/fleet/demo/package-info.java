/** A broker and a Storm cluster in one process, on loopback. Not in the topology jar. */
@NullMarked
package dev.logcensus.fleet.demo;

import org.jspecify.annotations.NullMarked;
