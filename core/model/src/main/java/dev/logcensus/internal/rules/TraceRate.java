package dev.logcensus.internal.rules;

import java.util.Map;

/**
 * The rate at which each cause of a statement keeps its whole stack trace. The first one always
 * does.
 */
public record TraceRate(Rate rate) implements Remedy {
  @Override
  public String describe() {
    return "limited to %s for each cause"
        .formatted(rate.isMute() ? "the first whole stack trace" : rate + " whole stack traces");
  }

  @Override
  public Map<String, String> settings() {
    return Map.of("traces", rate.toString());
  }
}
