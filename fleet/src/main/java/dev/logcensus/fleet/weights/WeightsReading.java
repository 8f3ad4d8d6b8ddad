package dev.logcensus.fleet.weights;

import java.io.Serializable;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The contents of the rules file and the weights table at one poll. A part that could not be read
 * is null, and {@code error} says why.
 *
 * @param rulesFile its bytes, one in each character, so that equal readings are equal
 */
public record WeightsReading(
    @Nullable String rulesFile, @Nullable Map<String, Long> table, String error)
    implements Serializable {}
