package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.OpenTelemetryAgent;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import org.jspecify.annotations.Nullable;

/** Tells whether a thread is in a span, whose ids OpenTelemetry then adds to each log record. */
final class OpenTelemetrySpans {
  private static volatile @Nullable MethodHandle isInSpan;

  private OpenTelemetrySpans() {}

  /** Looks for the API: the copy in OpenTelemetry's agent, or else the application's own. */
  static void look() {
    String api = OpenTelemetryAgent.exportsAny() ? OpenTelemetryAgent.API : "io.opentelemetry.api.";
    try {
      Class<?> span = Class.forName(api.concat("trace.Span"));
      Class<?> context = Class.forName(api.concat("trace.SpanContext"));
      MethodHandles.Lookup lookup = MethodHandles.publicLookup();
      isInSpan =
          MethodHandles.filterReturnValue(
              MethodHandles.filterReturnValue(
                  lookup.unreflect(span.getMethod("current")),
                  lookup.unreflect(span.getMethod("getSpanContext"))),
              lookup.unreflect(context.getMethod("isValid")));
    } catch (ReflectiveOperationException | LinkageError outOfReach) {
      // Records are then estimated without their ids.
    }
  }

  static boolean isThisThreadInOne() {
    MethodHandle known = isInSpan;
    try {
      return known != null && (boolean) known.invokeExact();
    } catch (Throwable fromOpenTelemetry) {
      return false;
    }
  }
}
