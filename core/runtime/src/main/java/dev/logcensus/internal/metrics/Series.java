package dev.logcensus.internal.metrics;

import java.util.Map;

/** One time series. All series of a metric have the same labels, some perhaps empty. */
public record Series(Metric metric, Map<Label, String> labels) {}
