package com.shop;

import io.opentelemetry.api.OpenTelemetry;
import io.opentelemetry.api.trace.Span;
import io.opentelemetry.api.trace.SpanContext;
import io.opentelemetry.api.trace.TraceFlags;
import io.opentelemetry.api.trace.TraceState;
import io.opentelemetry.exporter.otlp.http.logs.OtlpHttpLogRecordExporter;
import io.opentelemetry.sdk.logs.SdkLoggerProvider;
import io.opentelemetry.sdk.logs.export.BatchLogRecordProcessor;
import java.time.Duration;
import java.util.concurrent.Callable;

/**
 * Gives OpenTelemetry's appender of a framework an SDK that exports to the test's receiver alone.
 */
public record OpenTelemetrySdk(String framework) implements Callable<Object> {
  @Override
  @SuppressWarnings("MustBeClosedChecker") // the span lasts for the rest of the test
  public Object call() {
    var exporter =
        OtlpHttpLogRecordExporter.builder()
            .setEndpoint(System.getProperty("shop.http") + "/v1/logs")
            .build();
    var batches =
        BatchLogRecordProcessor.builder(exporter)
            .setMaxQueueSize(100_000)
            .setScheduleDelay(Duration.ofMillis(50))
            .build();
    OpenTelemetry sdk =
        io.opentelemetry.sdk.OpenTelemetrySdk.builder()
            .setLoggerProvider(SdkLoggerProvider.builder().addLogRecordProcessor(batches).build())
            .build();
    if (framework.equals("logback")) {
      io.opentelemetry.instrumentation.logback.appender.v1_0.OpenTelemetryAppender.install(sdk);
    } else {
      io.opentelemetry.instrumentation.log4j.appender.v2_17.OpenTelemetryAppender.install(sdk);
    }
    SpanContext request =
        SpanContext.create(
            "ab".repeat(16), "cd".repeat(8), TraceFlags.getSampled(), TraceState.getDefault());
    return Span.wrap(request).makeCurrent();
  }
}
