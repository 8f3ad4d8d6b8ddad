/**
 * Reads a log in two layers. An envelope is what the journal, a cluster or a vendor puts around
 * each line. It yields streams of lines, which then get their layouts.
 */
@NullMarked
package dev.logcensus.cli.envelope;

import org.jspecify.annotations.NullMarked;
