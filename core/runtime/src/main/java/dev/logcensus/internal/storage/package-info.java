/** The census and the disk: snapshots are written, and the baseline is read. */
@NullMarked
package dev.logcensus.internal.storage;

import org.jspecify.annotations.NullMarked;
