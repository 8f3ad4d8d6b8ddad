package dev.logcensus.appender;

import dev.logcensus.Census;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.runtime.ObjectMethods;
import java.util.List;
import java.util.Locale;

/**
 * Java 17 keeps the record class whose {@code equals}, {@code hashCode} or {@code toString} it
 * linked last in static method handles, and with it a web application's class loader.
 */
public final class RecordLinks {
  private RecordLinks() {}

  /** Links the three for a class of the JDK, which takes the place of ours. Never throws. */
  public static void release() {
    if (Runtime.version().feature() > 17) {
      return;
    }
    try {
      MethodHandles.Lookup lookup = MethodHandles.lookup();
      MethodHandle getter =
          lookup.findVirtual(Locale.class, "getLanguage", MethodType.methodType(String.class));
      for (String method : List.of("equals", "hashCode", "toString")) {
        ObjectMethods.bootstrap(
            lookup, method, MethodHandle.class, Locale.class, "language", getter);
      }
    } catch (Throwable fault) {
      Census.get().capture().failed(fault);
    }
  }
}
