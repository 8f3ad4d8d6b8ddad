/**
 * The hooks that instrumented code reaches through the bridge. They are loaded anew for each copy
 * of a logging framework.
 */
@NullMarked
package dev.logcensus.agent.hooks;

import org.jspecify.annotations.NullMarked;
