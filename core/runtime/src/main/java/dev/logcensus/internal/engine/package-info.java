/** The wiring: one census for each class loader, its engine and its thread. */
@NullMarked
package dev.logcensus.internal.engine;

import org.jspecify.annotations.NullMarked;
