package dev.logcensus.internal.appender;

import java.lang.management.ManagementFactory;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Set;

/** Opens the final fields in which a framework keeps what it has no setter for. */
public final class FinalFields {
  /**
   * From Java 26 on, the JVM prints a warning when a final field is set, unless it was told not to.
   */
  private static final boolean MAY_BE_SET =
      Runtime.version().feature() < 26
          || ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
              .anyMatch(
                  Set.of(
                          "--enable-final-field-mutation=ALL-UNNAMED",
                          "--illegal-final-field-mutation=allow")
                      ::contains);

  private FinalFields() {}

  public static boolean mayBeSet() {
    return MAY_BE_SET;
  }

  /** Throws if the field's module is closed to us, or the JVM would warn. */
  public static Field open(Class<?> type, String name) throws ReflectiveOperationException {
    return open(type.getDeclaredField(name));
  }

  /** The same for a field that may or may not be final. */
  public static Field open(Field field) throws IllegalAccessException {
    if ((!MAY_BE_SET && Modifier.isFinal(field.getModifiers())) || !field.trySetAccessible()) {
      throw new IllegalAccessException(field + " may not be set");
    }
    return field;
  }
}
