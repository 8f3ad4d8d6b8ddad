package dev.logcensus.internal.engine;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Java 17 holds on to the component type for which it last linked a record's {@code equals}, {@code
 * hashCode} or {@code toString}, and so to that type's class loader, which may be ours.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Links the three once more, for a type of the JDK's own. */
  static void flush() {
    if (Runtime.version().feature() > 17) {
      return;
    }
    MethodHandle getter = MethodHandles.identity(String.class);
    try {
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            MethodHandles.lookup(), method, MethodHandle.class, String.class, "value", getter);
      }
    } catch (Throwable e) {
      throw new IllegalStateException("cannot flush the JDK's caches for records", e);
    }
  }
}
