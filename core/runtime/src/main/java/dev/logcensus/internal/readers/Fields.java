package dev.logcensus.internal.readers;

import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Reads what a library keeps in a field and has no getter for. */
public final class Fields {
  private Fields() {}

  /** Null if there is no such field, or its module is closed to us. */
  public static @Nullable Field find(Class<?> type, String name) {
    return first(type, field -> field.getName().equals(name));
  }

  /** Returns the value of the field, or null if that cannot be had. */
  public static @Nullable Object read(@Nullable Object owner, String name) {
    return owner == null ? null : valueOf(find(owner.getClass(), name), owner);
  }

  /** The same for an answer of {@link #find}. */
  public static @Nullable Object valueOf(@Nullable Field field, Object owner) {
    try {
      return field == null ? null : field.get(owner);
    } catch (IllegalAccessException closed) {
      return null;
    }
  }

  /** Returns the field in which an object holds a value of this type, if it has exactly one. */
  static @Nullable Field ofType(Object owner, Class<?> wanted) {
    Predicate<Field> holdsOne =
        field ->
            !Modifier.isStatic(field.getModifiers())
                && wanted.isAssignableFrom(field.getType())
                && field.trySetAccessible()
                && valueOf(field, owner) != null;
    Field found = first(owner.getClass(), holdsOne);
    return first(owner.getClass(), holdsOne.and(field -> !field.equals(found))) == null
        ? found
        : null;
  }

  /** Whether the class has this name, or extends or implements a type that has. */
  public static boolean isA(@Nullable Class<?> type, String name) {
    if (type == null) {
      return false;
    }
    boolean found = type.getName().equals(name) || isA(type.getSuperclass(), name);
    for (Class<?> implemented : type.getInterfaces()) {
      found |= isA(implemented, name);
    }
    return found;
  }

  private static @Nullable Field first(Class<?> type, Predicate<Field> wanted) {
    try {
      for (Class<?> each = type; each != null; each = each.getSuperclass()) {
        for (Field field : each.getDeclaredFields()) {
          if (wanted.test(field)) {
            return field.trySetAccessible() ? field : null;
          }
        }
      }
      return null;
    } catch (SecurityException | LinkageError forbiddenOrNamesAMissingClass) {
      return null;
    }
  }
}
