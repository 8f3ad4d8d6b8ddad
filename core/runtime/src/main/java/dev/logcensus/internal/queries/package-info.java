/**
 * Answers the queries of the public API and the Micrometer binder. It uses JDK types only, so that
 * calls can cross class loaders.
 */
@NullMarked
package dev.logcensus.internal.queries;

import org.jspecify.annotations.NullMarked;
