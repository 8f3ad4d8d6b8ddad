/** Turns the census on in a Spring Boot application. Boot finds these classes by itself. */
@NullMarked
package dev.logcensus.spring;

import org.jspecify.annotations.NullMarked;
