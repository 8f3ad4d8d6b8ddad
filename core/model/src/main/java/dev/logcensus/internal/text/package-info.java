/** Text for and from people: made safe to print, laid out in columns, and read as a choice. */
@NullMarked
package dev.logcensus.internal.text;

import org.jspecify.annotations.NullMarked;
