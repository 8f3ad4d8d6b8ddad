/** The two classes that instrumented code calls. Packaging moves them to java.lang. */
@NullMarked
package dev.logcensus.agent.bridge;

import org.jspecify.annotations.NullMarked;
