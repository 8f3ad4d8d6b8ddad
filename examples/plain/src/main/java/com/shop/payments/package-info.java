/** Charges cards. */
@NullMarked
package com.shop.payments;

import org.jspecify.annotations.NullMarked;
