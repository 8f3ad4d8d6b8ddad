/** What instrumented code calls. Packaging moves these two classes to java.lang. */
@NullMarked
package dev.logcensus.agent.bridge;

import org.jspecify.annotations.NullMarked;
