/** Streams whose true counts are known, sent through real loggers. */
@NullMarked
package com.shop.exact;

import org.jspecify.annotations.NullMarked;
