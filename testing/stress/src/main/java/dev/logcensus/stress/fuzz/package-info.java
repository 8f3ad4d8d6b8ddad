/** Fuzz targets for Jazzer. Each throws if the property that it checks does not hold. */
@NullMarked
package dev.logcensus.stress.fuzz;

import org.jspecify.annotations.NullMarked;
