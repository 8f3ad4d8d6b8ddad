package dev.logcensus.internal.base;

/** Asks what Java 11's {@link Class} has no method for. */
public final class ClassKinds {
  private ClassKinds() {}

  /** Whether no code can name the class, as with that of a lambda. */
  public static boolean isHidden(Class<?> type) {
    return type.getName().contains("/");
  }

  public static boolean isSealed(Class<?> type) {
    try {
      return (Boolean) Class.class.getMethod("isSealed").invoke(type);
    } catch (ReflectiveOperationException beforeSeals) {
      return false;
    }
  }
}
