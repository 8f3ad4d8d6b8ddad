/** Log records in JSON, as log forwarders send them. */
@NullMarked
package dev.logcensus.fleet.raw;

import org.jspecify.annotations.NullMarked;
