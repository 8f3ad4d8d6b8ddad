/** Keeps the stock. */
@NullMarked
package com.shop.inventory;

import org.jspecify.annotations.NullMarked;
