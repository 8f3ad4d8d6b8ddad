/** Starts and stops the one census of a class loader: its thread, MBeans and exit hook. */
@NullMarked
package dev.logcensus.internal.lifecycle;

import org.jspecify.annotations.NullMarked;
