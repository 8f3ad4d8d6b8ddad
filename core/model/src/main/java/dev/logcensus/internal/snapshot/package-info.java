/**
 * The snapshot format and its files: which JVM and time a summary covers, how it is encoded, and
 * how files are merged and expired.
 */
@NullMarked
package dev.logcensus.internal.snapshot;

import org.jspecify.annotations.NullMarked;
