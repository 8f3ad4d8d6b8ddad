/** Daemon threads that hold on to nothing of the application that started them. */
@NullMarked
package dev.logcensus.internal.threads;

import org.jspecify.annotations.NullMarked;
