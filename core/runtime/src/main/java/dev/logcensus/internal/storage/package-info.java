/**
 * Connects the census to the disk: it writes snapshots, and reads the baseline that says which
 * statements are new.
 */
@NullMarked
package dev.logcensus.internal.storage;

import org.jspecify.annotations.NullMarked;
