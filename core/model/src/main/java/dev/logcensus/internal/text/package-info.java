/** Text utilities: escaping for display, table layout, and parsing of what users type. */
@NullMarked
package dev.logcensus.internal.text;

import org.jspecify.annotations.NullMarked;
