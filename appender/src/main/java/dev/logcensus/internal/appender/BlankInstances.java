package dev.logcensus.internal.appender;

import java.lang.reflect.Constructor;
import org.jspecify.annotations.Nullable;

/** Makes objects as deserialization does, without running their constructors. */
final class BlankInstances {
  /** Its module, jdk.unsupported, may be missing from the module path or from a trimmed runtime. */
  private static final @Nullable Class<?> FACTORY = findFactory();

  private BlankInstances() {}

  static boolean canBeMade() {
    return FACTORY != null;
  }

  /** Unless blank instances {@link #canBeMade}, returns the class's own constructor. */
  static Constructor<?> constructorOf(Class<?> type) throws ReflectiveOperationException {
    if (FACTORY == null) {
      return type.getConstructor();
    }
    Object factory = FACTORY.getMethod("getReflectionFactory").invoke(null);
    return (Constructor<?>)
        FACTORY
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory, type, Object.class.getConstructor());
  }

  private static @Nullable Class<?> findFactory() {
    try {
      return Class.forName("sun.reflect.ReflectionFactory", false, null);
    } catch (ClassNotFoundException | SecurityException missing) {
      return null;
    }
  }
}
