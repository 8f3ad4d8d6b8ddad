/** What the advised limits save of the log of a failing service, beside other remedies. */
@NullMarked
package dev.logcensus.benchmarks.bill;

import org.jspecify.annotations.NullMarked;
