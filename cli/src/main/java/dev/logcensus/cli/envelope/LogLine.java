package dev.logcensus.cli.envelope;

import dev.logcensus.cli.layout.LineFields;
import org.jspecify.annotations.Nullable;

/**
 * One line of a log, out of its envelopes.
 *
 * @param text it has several lines if a record held several
 * @param stream the names that tell its writer from others; null if the line has no envelope
 * @param fields null if the line cannot begin an event
 * @param isTentative whether it fits no layout, and begins an event only if it continues none
 * @param isPartial whether the next line of its stream is the rest of this one
 */
public record LogLine(
    String text,
    @Nullable String stream,
    @Nullable LineFields fields,
    boolean isTentative,
    boolean isPartial) {
  /** Whether it begins an event, whatever came before it. */
  public boolean isHeader() {
    return fields != null && !isTentative;
  }
}
