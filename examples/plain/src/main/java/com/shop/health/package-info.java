/** Answers the platform's probes. */
@NullMarked
package com.shop.health;

import org.jspecify.annotations.NullMarked;
