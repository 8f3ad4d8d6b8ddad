/** Log text made safe to print, measured, and laid out in columns. */
@NullMarked
package dev.logcensus.text;

import org.jspecify.annotations.NullMarked;
