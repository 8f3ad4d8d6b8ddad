/** Examples that send streams with known counts through real loggers, and compare the results. */
@NullMarked
package com.shop.exact;

import org.jspecify.annotations.NullMarked;
