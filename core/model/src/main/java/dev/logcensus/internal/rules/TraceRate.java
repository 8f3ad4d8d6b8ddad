package dev.logcensus.internal.rules;

import java.util.Map;

/**
 * The rate at which each cause of a statement keeps its whole stack trace. The first one always
 * does.
 */
public record TraceRate(Rate rate) implements Remedy {
  @Override
  public String describe() {
    return "limited to whole stack traces %s for each cause"
        .formatted(rate.isMute() ? "once" : "at " + rate);
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("traces", rate.toString());
  }
}
