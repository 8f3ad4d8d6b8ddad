/** A Spring Boot application. The appender is in logback-spring.xml. */
@NullMarked
package com.shop.web;

import org.jspecify.annotations.NullMarked;
