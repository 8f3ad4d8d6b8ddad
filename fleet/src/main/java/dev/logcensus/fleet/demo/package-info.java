/**
 * The demo, which runs a Kafka broker and a Storm cluster in one process, on loopback. It is not in
 * the topology jar.
 */
@NullMarked
package dev.logcensus.fleet.demo;

import org.jspecify.annotations.NullMarked;
