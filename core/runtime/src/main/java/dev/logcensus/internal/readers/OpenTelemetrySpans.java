package dev.logcensus.internal.readers;

import dev.logcensus.internal.destination.OpenTelemetryAgent;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Finds the span that a thread is in, whose ids OpenTelemetry then adds to each log record. */
final class OpenTelemetrySpans {
  /** The MDC key under which OpenTelemetry shows the trace's id to layouts. */
  static final String TRACE_ID = "trace_id";

  /** The id of a span that is none. */
  private static final String NO_TRACE = "0".repeat(32);

  private static volatile @Nullable MethodHandle traceId;
  private static volatile boolean hasLooked;

  private OpenTelemetrySpans() {}

  /** Looks for the API: the copy in OpenTelemetry's agent, or else the application's own. */
  static void look() {
    for (String api : List.of(OpenTelemetryAgent.API, "io.opentelemetry.api.")) {
      try {
        Class<?> span = Class.forName(api.concat("trace.Span"));
        Class<?> context = Class.forName(api.concat("trace.SpanContext"));
        MethodHandles.Lookup lookup = MethodHandles.publicLookup();
        traceId =
            MethodHandles.filterReturnValue(
                MethodHandles.filterReturnValue(
                    lookup.unreflect(span.getMethod("current")),
                    lookup.unreflect(span.getMethod("getSpanContext"))),
                lookup.unreflect(context.getMethod("getTraceId")));
        return;
      } catch (ReflectiveOperationException | LinkageError outOfReach) {
        // Records are then estimated without their ids.
      }
    }
  }

  /** Null if this thread is in no span. */
  static @Nullable String traceId() {
    MethodHandle known = traceId;
    try {
      String id = known == null ? null : (String) known.invokeExact();
      return NO_TRACE.equals(id) ? null : id;
    } catch (Throwable fromOpenTelemetry) {
      return null;
    }
  }

  /**
   * Returns the value of a sample's key that the MDC lacks. OpenTelemetry adds the trace's id to an
   * event only after its limits are asked.
   */
  static @Nullable String valueOf(String key) {
    if (!TRACE_ID.equals(key)) {
      return null;
    }
    if (!hasLooked) {
      hasLooked = true;
      look();
    }
    return traceId();
  }
}
