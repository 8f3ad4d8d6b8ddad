/** The full report, as a page, as text and as JSON. */
@NullMarked
package dev.logcensus.cli.report;

import org.jspecify.annotations.NullMarked;
