package dev.logcensus.internal.lifecycle;

import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.runtime.ObjectMethods;
import java.util.List;

/**
 * Works around a class loader leak in Java 17. That JDK caches the component type for which it last
 * linked a record's {@code equals}, {@code hashCode} or {@code toString}, and so retains that
 * type's class loader, which may be ours. Without this class, an undeployed application or a
 * detached agent would never be collected.
 */
final class RecordCaches {
  private RecordCaches() {}

  /** Links the three methods once more, for a JDK type, which displaces ours from the caches. */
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
    } catch (Throwable refused) {
      // The stop must go on. At worst this class loader stays until another record is linked.
    }
  }
}
