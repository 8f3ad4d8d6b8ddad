/** Code that all the test programs share. */
@NullMarked
package dev.logcensus.programs.common;

import org.jspecify.annotations.NullMarked;
