package com.shop;

import com.google.common.flogger.FluentLogger;
import java.util.concurrent.Callable;

/** Flogger's back end hands finished events straight to Log4j 2's {@code LoggerConfig}. */
public record Flogging(String unused) implements Callable<Object> {
  private static final FluentLogger logger = FluentLogger.forEnclosingClass();

  @Override
  public Object call() {
    for (int i = 0; i < 100; i++) {
      logger.atInfo().log("Parcel %d left for %s", i, "Oslo");
      logger.atWarning().every(10).log("Van %d is full", i);
    }
    return "done";
  }
}
