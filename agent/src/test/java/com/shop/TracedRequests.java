package com.shop;

import io.opentelemetry.api.GlobalOpenTelemetry;
import io.opentelemetry.api.trace.Span;
import java.util.concurrent.Callable;
import java.util.logging.Logger;
import org.apache.logging.log4j.LogManager;
import org.slf4j.LoggerFactory;

/**
 * Logs each of 400 requests through three frameworks, inside a span and with nothing in the MDC.
 */
public record TracedRequests(String logger) implements Callable<Object> {
  @Override
  public Object call() {
    for (int request = 0; request < 400; request++) {
      Span span = GlobalOpenTelemetry.getTracer("shop").spanBuilder("request").startSpan();
      try (var unused = span.makeCurrent()) {
        LoggerFactory.getLogger(logger).info("Request {} began", request);
        LogManager.getLogger(logger).info("Request {} went on", request);
        Logger.getLogger(logger).info("Request " + request + " ended");
      }
      span.end();
    }
    LoggerFactory.getLogger(logger).warn("Done");
    return "done";
  }
}
