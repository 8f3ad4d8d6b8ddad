/**
 * Counts the events of log files. {@link dev.logcensus.cli.logs.Logs} is the way in.
 *
 * <p>One thread cuts a file into chunks ({@code ChunkReader}). Any number of threads turn chunks
 * into lists of events ({@code ChunkScanner}), each of which depends on its chunk alone. The first
 * thread then counts those in the file's order ({@code LogCounter}). So the result is the same with
 * any number of threads.
 */
@NullMarked
package dev.logcensus.cli.logs;

import org.jspecify.annotations.NullMarked;
