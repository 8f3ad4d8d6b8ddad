/** The least that an application needs, for each framework. */
@NullMarked
package com.shop.minimal;

import org.jspecify.annotations.NullMarked;
