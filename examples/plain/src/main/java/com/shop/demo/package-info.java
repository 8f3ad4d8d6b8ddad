/** The demo that bin/demo runs. */
@NullMarked
package com.shop.demo;

import org.jspecify.annotations.NullMarked;
