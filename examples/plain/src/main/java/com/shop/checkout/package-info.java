/** Turns carts into orders. */
@NullMarked
package com.shop.checkout;

import org.jspecify.annotations.NullMarked;
