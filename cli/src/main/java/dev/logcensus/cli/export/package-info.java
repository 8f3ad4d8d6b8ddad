/** Turns what people download, such as archives, CSV and JSON documents, into lines of text. */
@NullMarked
package dev.logcensus.cli.export;

import org.jspecify.annotations.NullMarked;
