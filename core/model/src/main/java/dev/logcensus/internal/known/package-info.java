/** The known-statements file: a baseline in plain text, for a project's repository. */
@NullMarked
package dev.logcensus.internal.known;

import org.jspecify.annotations.NullMarked;
