/**
 * All that the system class loader loads of the agent. Compiled for Java 8, which cannot read
 * {@code NullMarked} without a warning; NullAway checks the package by its name.
 */
package dev.logcensus.agent.launch;
