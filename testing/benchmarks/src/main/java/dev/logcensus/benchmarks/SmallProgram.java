package dev.logcensus.benchmarks;

import ch.qos.logback.classic.LoggerContext;
import ch.qos.logback.core.Context;
import dev.logcensus.testkit.Child;
import org.slf4j.LoggerFactory;

/**
 * Supplies the class path for forking a class of this module as an application that has Logback and
 * no census.
 */
public final class SmallProgram {
  private SmallProgram() {}

  public static String classPath() {
    return Child.classPath(
        Child.locationOf(LoggerFactory.class),
        Child.locationOf(Context.class),
        Child.locationOf(LoggerContext.class),
        // The benchmark jar's manifest would put every library on the class path.
        Child.locationOf(SmallProgram.class).resolveSibling("classes"));
  }
}
