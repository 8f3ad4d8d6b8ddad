/** The settings file, and the secrets that it refers to. */
@NullMarked
package dev.logcensus.fleet.settings;

import org.jspecify.annotations.NullMarked;
