package dev.logcensus.internal.readers;

import dev.logcensus.internal.statement.Level;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * An appender that takes events out of the JVM, at one of the places where it is attached.
 *
 * @param name that of its destination
 * @param logger the logger that it is attached to; empty for the root
 * @param levels those that the level filters on the way let through, a bit for each
 * @param isWriter whether its class is known to call its layout for everything that it writes
 */
public record Outlet(
    Object appender, String name, String logger, int levels, boolean hasLayout, boolean isWriter) {
  public static final int ALL_LEVELS = (1 << Level.ALL.size()) - 1;

  /** Bounds a ring of appenders that wrap each other. */
  public static final int MOST_WRAPPERS = 8;

  /** Returns the name of an appender's destination. One that has no name goes by its class. */
  public static String nameOf(Object appender, @Nullable String name) {
    if (name != null && !name.isEmpty()) {
      return name;
    }
    String type = appender.getClass().getName();
    String simple = appender.getClass().getSimpleName();
    return simple.isEmpty() ? type.substring(type.lastIndexOf('.') + 1) : simple;
  }

  /** Returns the levels that pass a test. */
  public static int levels(Predicate<Level> passes) {
    int levels = 0;
    for (Level level : Level.ALL) {
      levels |= passes.test(level) ? 1 << level.ordinal() : 0;
    }
    return levels;
  }
}
