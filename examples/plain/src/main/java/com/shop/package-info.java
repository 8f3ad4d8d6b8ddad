/** A small web shop that knows nothing of logcensus. */
@NullMarked
package com.shop;

import org.jspecify.annotations.NullMarked;
