/** What the bridge calls. Loaded anew beside each copy of a framework. */
@NullMarked
package dev.logcensus.agent.hooks;

import org.jspecify.annotations.NullMarked;
