package dev.logcensus.internal.readers;

import dev.logcensus.internal.statement.Level;
import java.lang.reflect.Method;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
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

  private static final Set<String> WRITING_METHODS =
      Set.of("doAppend", "append", "subAppend", "writeOut", "publish", "doPublish");

  /** Returns the name of an appender's destination. One that has no name goes by its class. */
  public static String nameOf(Object appender, @Nullable String name) {
    if (name != null && !name.isEmpty()) {
      return name;
    }
    String type = appender.getClass().getName();
    String simple = appender.getClass().getSimpleName();
    return simple.isEmpty() ? type.substring(type.lastIndexOf('.') + 1) : simple;
  }

  /**
   * Whether an appender is one of these writers, or a subclass that leaves the writing to it.
   *
   * @param writers the names of classes, whose library's own subclasses are writers too
   */
  public static boolean isWriter(Object appender, List<String> writers) {
    for (String writer : writers) {
      if (Fields.isA(appender.getClass(), writer)) {
        String library = writer.substring(0, writer.indexOf('.', writer.indexOf('.') + 1));
        Class<?> type = appender.getClass();
        while (!type.getName().startsWith(library) && !mayWriteByItself(type)) {
          type = type.getSuperclass();
        }
        return type.getName().startsWith(library);
      }
    }
    return false;
  }

  /** Returns the levels that pass a test. */
  public static int levels(Predicate<Level> passes) {
    int levels = 0;
    for (Level level : Level.ALL) {
      levels |= passes.test(level) ? 1 << level.ordinal() : 0;
    }
    return levels;
  }

  private static boolean mayWriteByItself(Class<?> type) {
    try {
      return Stream.of(type.getDeclaredMethods())
          .map(Method::getName)
          .anyMatch(WRITING_METHODS::contains);
    } catch (SecurityException | LinkageError forbiddenOrNamesAMissingClass) {
      return true;
    }
  }
}
