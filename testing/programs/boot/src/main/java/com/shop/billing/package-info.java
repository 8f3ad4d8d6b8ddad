/** A small billing service on Spring Boot, with faults. */
@NullMarked
package com.shop.billing;

import org.jspecify.annotations.NullMarked;
