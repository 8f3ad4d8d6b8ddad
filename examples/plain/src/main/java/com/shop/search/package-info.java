/** Finds products. */
@NullMarked
package com.shop.search;

import org.jspecify.annotations.NullMarked;
